#pragma once

#include "exchange/estimator.h"
#include "jobs/task.h"

namespace fieldstone::sandbox {

/// The estimate of the export that was last asked for. It is made in the background in short jobs, so frames go on
/// between them even where there are no threads.
class LiveEstimate {
public:
    LiveEstimate() = default;
    ~LiveEstimate() { stop(); }

    LiveEstimate(const LiveEstimate&) = delete;
    LiveEstimate& operator=(const LiveEstimate&) = delete;

    /// Throws `Error` as `ExportEstimator` does.
    void start(Region region, const std::string& name, const ExportOptions& options);

    /// Drops the estimate, and any work on it.
    void stop();

    /// Call it every frame. Throws `Error` once if the export would fail.
    void update();

    [[nodiscard]] const std::optional<exchange::ExportEstimate>& result() const { return result_; }

private:
    std::shared_ptr<exchange::ExportEstimator> wanted_;
    std::shared_ptr<exchange::ExportEstimator> running_;
    std::optional<exchange::ExportEstimate> result_;
    jobs::Task<std::optional<exchange::ExportEstimate>> sampling_;
};

}  // namespace fieldstone::sandbox

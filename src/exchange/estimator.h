#pragma once

#include "exchange/surface/surface.h"

namespace fieldstone::exchange {

/// What an export is likely to hold.
struct ExportEstimate {
    double triangles = 0;  ///< of a mesh
    double blocks = 0;     ///< of a file of blocks, without the air
    double bytes = 0;

    /// The size of a mesh in blocks. It is unknown if only a part of the box was sampled, or if pieces will be dropped.
    std::optional<glm::dvec3> sides;
};

/// Estimates an export from a sample of its box, in steps that each take about as long as a column of chunks does. A
/// small box is sampled in full. The same export always gets the same estimate.
class ExportEstimator {
public:
    /// The file only names the format. It does no long work. Throws `Error` as `check_export` does, and for a box that
    /// is too large.
    ExportEstimator(Region region, std::filesystem::path file, const ExportOptions& options);

    ExportEstimator(const ExportEstimator&) = delete;
    ExportEstimator& operator=(const ExportEstimator&) = delete;

    /// Takes one more sample, and returns the estimate if that was the last. Throws `Error` as the export would.
    [[nodiscard]] std::optional<ExportEstimate> step();

    /// Any thread may call this, and a step then soon throws `Cancelled`.
    void cancel() { progress_.cancel(); }

private:
    void start();
    void sample_mesh(const Batch& batch);
    void sample_blocks(const Batch& batch);
    [[nodiscard]] ExportEstimate estimate() const;

    Region region_;
    std::filesystem::path file_;
    ExportOptions options_;
    Progress progress_;
    ExportJob job_{region_, file_, options_, progress_};

    std::unique_ptr<Surface> surface_;  ///< null for a file of blocks, whose sections are chunks
    glm::ivec3 sections_{};
    int column_height_ = 1;  ///< a sample is a column of so many sections
    std::uint64_t columns_ = 0;
    std::uint64_t taken_ = 0;

    // These are the sums and the bounds of the samples so far.
    double triangles_ = 0;
    double vertices_ = 0;
    double blocks_ = 0;
    double runs_ = 0;
    glm::vec3 low_{std::numeric_limits<float>::max()};
    glm::vec3 high_{std::numeric_limits<float>::lowest()};
};

}  // namespace fieldstone::exchange

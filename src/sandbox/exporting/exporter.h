#pragma once

#include "jobs/task.h"
#include "sandbox/exporting/export_order.h"
#include "sandbox/transcript.h"

namespace fieldstone::sandbox {

/// Where a file goes that is named without a folder.
[[nodiscard]] std::filesystem::path user_exports_folder();

/// Writes an export while the game goes on. Destroying it cancels the work.
class Exporter {
public:
    /// Writes the order's box of a region. It never overwrites, but numbers the name. Throws `Error`.
    void start(Region region, const ExportOrder& order);

    /// Says how an export has ended, once it has.
    void report_to(Transcript& transcript);

    [[nodiscard]] bool is_busy() const { return writing_.is_busy(); }
    [[nodiscard]] double progress() const { return progress_.fraction(); }
    void cancel() { progress_.cancel(); }

    /// How the last export has ended: what it wrote and where, with a line for each note, or why it failed.
    [[nodiscard]] const std::optional<CommandResult>& outcome() const { return outcome_; }
    void forget_outcome() { outcome_.reset(); }

private:
    Progress progress_;
    std::optional<CommandResult> outcome_;
    jobs::Task<std::string> writing_;
};

}  // namespace fieldstone::sandbox

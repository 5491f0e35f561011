#pragma once

#include "exchange/export.h"
#include "jobs/task.h"
#include "sandbox/transcript.h"

namespace fieldstone::sandbox {

/// Where a file goes that is named without a folder.
[[nodiscard]] std::filesystem::path user_exports_folder();

/// Writes an export while the game goes on. Destroying it cancels the work.
class Exporter {
public:
    /// `arguments` are `[smooth] [scale MM] FILE` or `minecraft FOLDER`. It never overwrites, but numbers the name.
    /// Throws `Error`.
    void start(Region region, std::string_view arguments);

    /// Says how an export has ended, once it has.
    void report_to(Transcript& transcript);

    [[nodiscard]] bool is_busy() const { return writing_.is_busy(); }
    [[nodiscard]] double progress() const { return progress_.fraction(); }
    void cancel() { progress_.cancel(); }

private:
    Progress progress_;
    jobs::Task<std::string> writing_;
};

}  // namespace fieldstone::sandbox

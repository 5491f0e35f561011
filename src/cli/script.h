#pragma once

#include <chrono>

#include "cli/progress_watcher.h"
#include "cli/world_arguments.h"

namespace fieldstone::cli {

/// Runs the lines of `edit` on a save or a server, and prints the answer to each once it is durable. Each line waits
/// for its result, so that none runs after one that has failed. All of it throws `Error`.
class Script {
public:
    /// The arguments must outlive the script.
    explicit Script(const WorldArguments& world);

    /// Runs a line that is not empty. `place` names it in an error.
    void run(std::string_view line, const std::string& place);

    /// Reads a model, with a progress bar.
    [[nodiscard]] BlockModel read_model(const std::filesystem::path& file, const ModelOptions& options);
    void import_model(const BlockModel& model, BlockPos at, const ImportOptions& options);

    /// Whether the answers so far should wait for no more lines.
    [[nodiscard]] bool is_due() const;

    /// Makes the changes durable and prints their answers. If that fails, those answers are dropped.
    void answer();

    /// Ends a run that has not failed. What the options change is kept only from this call or the first line on.
    void finish();

private:
    void add_answer(const std::string& text);

    /// Lets changes reach the file. A world that has no file yet gets one only for a line that `has_changed` it.
    void keep(bool has_changed);

    const WorldArguments& world_;
    OpenWorld open_;
    Site& site_ = *open_.site;
    std::shared_ptr<store::Save> save_ = site_.save();  ///< null for a server
    ProgressWatcher watcher_;
    bool has_file_ = site_.status().file.has_value();
    std::optional<std::filesystem::path> earlier_save_;
    std::string answers_;
    std::chrono::steady_clock::time_point group_start_;
};

}  // namespace fieldstone::cli

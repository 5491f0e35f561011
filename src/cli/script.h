#pragma once

#include <chrono>
#include <deque>

#include "cli/progress_watcher.h"
#include "cli/world_arguments.h"
#include "fieldstone/error.h"

namespace fieldstone::cli {

/// Does something, and names the place in any `Error`.
auto at_place(const std::string& place, const auto& action) {
    try {
        return action();
    } catch (const Error& error) {
        throw Error(place + error.what());
    }
}

/// Runs the lines of `edit` on a save or a server, and prints the answer to each once it is durable. Lines that only
/// build are sent ahead, and each depends on the one before. Any other line waits for those before it. So none runs
/// after one that has failed. All of it throws `Error`.
class Script {
public:
    /// The arguments must outlive the script.
    explicit Script(const WorldArguments& world);

    /// Runs a line that is not empty, or sends it ahead. `place` names it in an error, which a later call may throw.
    void run(std::string_view line, const std::string& place);

    /// Waits for the lines that were sent ahead, or until `may_go_on`, and prints the answers that come due. Throws the
    /// first failure among those lines.
    void wait(const std::function<bool()>& may_go_on = [] { return false; });

    /// Reads a model, with a progress bar.
    [[nodiscard]] BlockModel read_model(const std::filesystem::path& file, const ModelOptions& options);
    void import_model(const BlockModel& model, BlockPos at, const ImportOptions& options);

    /// Makes the changes durable that have ended, and prints their answers. If that fails, those answers are dropped,
    /// and the lines that were sent ahead are stopped.
    void answer();

    /// Whether `answer` has failed, after which no more lines should be run.
    [[nodiscard]] bool has_failed_to_answer() const { return has_failed_to_answer_; }

    /// Ends a run that has not failed. What the options change is kept only from this call or the first line on.
    void finish();

private:
    /// The first line that has failed among those that were sent ahead.
    struct Failure {
        std::string place;
        std::string cause;
        std::uint64_t later_lines = 0;
        std::uint64_t uncertain_lines = 0;  ///< how many of the later lines may have been carried out
    };

    void run_alone(std::string_view line, const std::string& place);
    void send_ahead(std::string_view line, const std::string& place);
    void take_result(const CommandResult& result);

    /// Waits for a moment, passes on the progress of the line that runs, and cancels it on an interruption.
    void await_results(Progress& progress);
    void throw_failure();
    void abandon_lines();

    /// Whether the answers so far should wait for no more lines.
    [[nodiscard]] bool is_due() const;
    void save_and_print();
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
    std::deque<std::string> places_ahead_;  ///< of the lines whose results have not been taken
    std::optional<Failure> failure_;
    bool has_failed_to_answer_ = false;
    std::string answers_;
    std::chrono::steady_clock::time_point group_start_;
};

}  // namespace fieldstone::cli

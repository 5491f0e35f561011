#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>

#include <fmt/core.h>

#include "base/interruption.h"
#include "base/logging.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/input_lines.h"
#include "cli/progress_watcher.h"
#include "cli/values.h"
#include "cli/world_arguments.h"
#include "edit/clock.h"
#include "edit/command_text.h"
#include "edit/editor.h"

namespace fieldstone::cli {
namespace {

using Clock = std::chrono::steady_clock;

/// Commands that are at hand are made durable together, since waiting for the disk takes far longer than most do.
constexpr std::chrono::milliseconds longest_group{50};

constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";

/// Whether a command may take long or fill the disk, so that the answers to those before it should not wait for it.
bool may_be_large(const edit::Command& command) {
    constexpr double many_blocks = 1e6;
    return std::visit(
        [](const auto& which) {
            if constexpr (requires { which.box; }) {
                return volume_of(which.box) > many_blocks;
            } else if constexpr (requires { which.radius; }) {
                return 8 * which.radius * which.radius * which.radius > many_blocks;
            } else {
                return false;
            }
        },
        command);
}

/// Runs commands on a save, and answers each once it is durable.
class Script {
public:
    Script(std::shared_ptr<store::Save> save, const WorldArguments& world)
        : save_(std::move(save)),
          editor_(save_, world.player(), {world.simd(), world.threads()}),
          has_file_(save_->status().file.has_value()) {}

    /// Returns what it did.
    std::string apply(const edit::Command& command) {
        std::string text =
            watcher_.watch([&](edit::Progress& progress) { return editor_.apply(command, progress).text; });
        save_->keep();
        return text;
    }

    /// `place` names the line in an error.
    void run(std::string_view line, std::string_view place) {
        line = trimmed(line.substr(line.starts_with(byte_order_mark) ? byte_order_mark.size() : 0));
        if (line.empty() || line.starts_with('#')) {
            return;
        }
        const auto at_place = [&](auto work) {
            try {
                return work();
            } catch (const Error& error) {
                throw Error(fmt::format("{}{}", place, error.what()));
            }
        };
        if (edit::command_name(line) == "help") {
            answers_ += at_place([&] { return edit::help_text(line, edit::building_usages()); }) + "\nok help\n";
            return;
        }
        if (edit::is_clock_command(line)) {
            answers_ += "ok " + at_place([&] { return set_clock(line); }) + '\n';
            return;
        }
        const edit::Command command = at_place([&] { return edit::parse_command(line); });
        if (may_be_large(command)) {
            answer();
        }
        group_start_ = answers_.empty() ? Clock::now() : group_start_;
        answers_ += "ok " + at_place([&] { return apply(command); }) + '\n';
    }

    [[nodiscard]] bool is_due() const { return Clock::now() - group_start_ > longest_group; }

    /// Throws `Error` if what was done cannot be made durable, and then no longer means to answer it.
    void answer() {
        const std::string answers = std::exchange(answers_, {});
        save_->flush();
        if (const auto file = save_->status().file; file && !std::exchange(has_file_, true)) {
            log(LogLevel::info, "this world had no save, so it now has one: {}", printable(file->string()));
        }
        if (std::fputs(answers.c_str(), stdout) < 0 || std::fflush(stdout) != 0) {
            throw Error(
                fmt::format("cannot write the answers: {}; the commands so far are saved", std::strerror(errno)));
        }
    }

private:
    /// A line that only asks for the time or the season writes nothing.
    std::string set_clock(std::string_view line) {
        edit::Clock clock = edit::saved_clock(*save_);
        const store::Batch before = clock.record();
        std::string text = edit::run_clock_command(line, clock);
        if (clock.record().settings != before.settings) {
            save_->write(clock.record());
            save_->keep();
        }
        return text;
    }

    std::shared_ptr<store::Save> save_;
    edit::Editor editor_;
    ProgressWatcher watcher_;
    bool has_file_;
    std::string answers_;
    Clock::time_point group_start_;
};

class Edit final : public Command {
public:
    [[nodiscard]] Help help() const override {
        return {"edit",
                "Runs building commands, and answers 'ok' for each once it is saved",
                {"edit castle.fsw 'fill 0,40,0:15,47,15 bricks' 'set 8,48,8 #ffcc00'", "edit castle.fsw undo",
                 "edit castle.fsw < commands.txt", "edit castle.fsw help"}};
    }

    [[nodiscard]] std::vector<Option> options() override {
        std::vector<Option> list = world_.options();
        list.push_back({"COMMAND", "TEXT", "One in each argument; with none, one on each line of standard input",
                        [this](auto, auto& text) { commands_.push_back(text); }, Option::Use::repeatable});
        list.push_back(world_.name_option());
        return list;
    }

    void run() override {
        if (const std::optional<std::string> first = world_.take_stray_word()) {
            commands_.insert(commands_.begin(), *first);
        } else if (!world_.is_given()) {
            throw UsageError("name the save to edit; see 'fieldstone edit --help'");
        }
        require_quoted_commands();
        catch_interruptions();
        std::signal(SIGPIPE, SIG_IGN);  // so that the save is closed when nobody reads the answers any more
        const OpenWorld world = world_.open_to_write();
        Script script(world.save, world_);
        if (!world_.is_save()) {
            std::ignore = world_.compile(world.recipe);
        } else if (store::RecipeRecord::of(world.recipe) != world.save->recipe_record()) {
            script.apply(edit::SetRecipe{world.recipe});
        }
        try {
            commands_.empty() ? run_input(script) : run_arguments(script);
        } catch (const Error&) {
            script.answer();  // those before the one that failed
            throw;
        }
        script.answer();
        if (interruption() != 0) {
            throw Error("interrupted; all that was answered 'ok' is saved");
        }
    }

private:
    void require_quoted_commands() const {
        for (std::size_t i = 1; i < commands_.size(); ++i) {
            if (commands_[i].find(',') < commands_[i].find_first_of(" \t") && !commands_[i].starts_with('#')) {
                throw UsageError("put each command in quotes, as in: fieldstone edit castle.fsw 'set 0,64,0 stone'");
            }
        }
    }

    void run_arguments(Script& script) const {
        for (std::size_t i = 0; i < commands_.size() && interruption() == 0; ++i) {
            script.run(commands_[i], commands_.size() > 1 ? fmt::format("command {}: ", i + 1) : "");
            if (script.is_due()) {
                script.answer();
            }
        }
    }

    /// At a terminal a mistake is reported and typing goes on.
    static void run_input(Script& script) {
        InputLines input;
        const bool is_typed = InputLines::is_terminal();
        std::size_t number = 0;
        for (auto line = input.next(); line && interruption() == 0; line = input.next()) {
            try {
                script.run(*line, is_typed ? "" : fmt::format("line {}: ", ++number));
            } catch (const Error& error) {
                if (!is_typed) {
                    throw;
                }
                fmt::print(stderr, "error: {}\n", error.what());
            }
            if (script.is_due() || !input.is_ready()) {
                script.answer();
            }
        }
    }

    WorldArguments world_;
    std::vector<std::string> commands_;
};

}  // namespace

std::unique_ptr<Command> make_edit_command() {
    return std::make_unique<Edit>();
}

}  // namespace fieldstone::cli

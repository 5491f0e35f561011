#include <cstdio>

#include <fmt/format.h>

#include "base/interruption.h"
#include "base/text.h"
#include "cli/input_lines.h"
#include "cli/script.h"
#include "cli/subcommands.h"
#include "cli/terminal.h"
#include "cli/values.h"

namespace fieldstone::cli {
namespace {

void run_line(Script& script, std::string_view line, const std::string& place) {
    line = at_place(place, [&] { return command_in(line); });
    if (!line.empty()) {
        script.run(line, place);
    }
}

class Edit final : public Subcommand {
public:
    [[nodiscard]] Help help() const override {
        return {"edit",
                "Runs building commands, and answers 'ok' for each once it is saved",
                {"edit castle.fsw 'fill -8,80,-8:8,110,8 bricks' 'set 0,111,0 gold'", "edit castle.fsw undo",
                 "edit castle.fsw < commands.txt", "edit castle.fsw help"}};
    }

    [[nodiscard]] std::vector<Option> options() override {
        std::vector<Option> list = world_.options();
        list[0].help = "A save or fieldstone://HOST:PORT; or a built-in world or a recipe, which gets a new save";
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
        survive_lost_streams();  // so that the save is closed when nobody reads the answers any more
        Script script(world_);
        catch_interruptions();
        try {
            run_all(script);
        } catch (const Error&) {
            script.answer();  // the commands before the failed one still count
            throw;
        }
        if (interruption() != 0) {
            script.answer();
            throw Error("interrupted; all that was answered 'ok' is saved");
        }
        script.finish();
    }

private:
    void require_quoted_commands() const {
        for (std::size_t i = 1; i < commands_.size(); ++i) {
            const bool is_position = commands_[i].find(',') < commands_[i].find_first_of(" \t");
            if ((is_position && !commands_[i].starts_with('#')) || parse_number(commands_[i])) {
                throw UsageError("put each command in quotes, as in: fieldstone edit castle.fsw 'set 0,64,0 stone'");
            }
        }
    }

    void run_all(Script& script) const {
        try {
            commands_.empty() ? run_input(script) : run_arguments(script);
        } catch (const Error&) {
            script.wait();  // the failure of a line that was sent ahead comes before this one
            throw;
        }
        script.wait();
    }

    void run_arguments(Script& script) const {
        for (std::size_t i = 0; i < commands_.size() && interruption() == 0; ++i) {
            run_line(script, commands_[i], commands_.size() > 1 ? fmt::format("command {}: ", i + 1) : "");
        }
    }

    /// At a terminal a mistake is reported and typing goes on.
    static void run_input(Script& script) {
        InputLines input;
        const bool is_typed = is_terminal(stdin);
        std::size_t number = 0;
        while (interruption() == 0) {
            try {
                const std::string place = is_typed ? "" : fmt::format("line {}: ", ++number);
                const std::optional<std::string> line = at_place(place, [&] { return input.next(); });
                if (!line || interruption() != 0) {
                    return;
                }
                run_line(script, *line, place);
                script.wait([&] { return !is_typed && input.is_ready(); });
            } catch (const Error& error) {
                if (!is_typed || script.has_failed_to_answer()) {
                    throw;
                }
                fmt::print(stderr, "error: {}\n", error.what());
            }
            if (!input.is_ready()) {
                script.answer();
            }
        }
    }

    WorldArguments world_;
    std::vector<std::string> commands_;
};

}  // namespace

std::unique_ptr<Subcommand> make_edit_command() {
    return std::make_unique<Edit>();
}

}  // namespace fieldstone::cli

#pragma once

// The building commands as people type them.

#include <span>
#include <string_view>
#include <vector>

#include "edit/command.h"

namespace fieldstone::edit {

/// What a command can refer to in the game.
struct Surroundings {
    std::optional<BlockPos> here;  ///< `~` and `~5` count from it, and `paste` with no position goes to it
    std::optional<Box> selection;  ///< stands in for a BOX that is left out
};

struct Usage {
    std::string_view name;
    std::string_view arguments;
    std::string_view summary;
};

/// The commands that `parse_command` knows, with `help` and those of `clock.h`, which it refuses.
[[nodiscard]] std::span<const Usage> building_usages();

/// The first word of a line in lower case, without any `/` before it.
[[nodiscard]] std::string command_name(std::string_view line);

/// All that follows that word, with no space around it.
[[nodiscard]] std::string_view arguments_of(std::string_view line);

/// Throws `Error` with the cause and the right form. `recipe FILE` reads the file now.
[[nodiscard]] Command parse_command(std::string_view line, const Surroundings& surroundings = {});

/// "X,Y,Z". Throws `Error`.
[[nodiscard]] BlockPos parse_position(std::string_view text, const Surroundings& surroundings = {});

/// From degrees, such as "90" or "-90". Throws `Error`.
[[nodiscard]] int parse_quarter_turns(std::string_view text);

/// The answer to a line that starts with `help`: all of `usages`, or the one that it names. Throws `Error`.
[[nodiscard]] std::string help_text(std::string_view line, std::span<const Usage> usages);

/// The words that could finish the last word of a line: names from `usages`, blocks, or a command's own words.
[[nodiscard]] std::vector<std::string> completions(std::string_view line, std::span<const Usage> usages);

}  // namespace fieldstone::edit

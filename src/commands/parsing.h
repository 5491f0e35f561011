#pragma once

// The parts of a typed line.

#include "fieldstone/command.h"
#include "voxel/block_names.h"

namespace fieldstone::commands {

/// The first word of a line in lower case, without any `/` before it.
[[nodiscard]] std::string name_in(std::string_view line);

/// All that follows the first word, with no space around it.
[[nodiscard]] std::string_view arguments_in(std::string_view line);

/// Throws `Error` for a word that cannot be the name of a command.
void require_command_name(std::string_view name);

/// The length of the "X Y Z" that a text starts with; 0 if it starts with anything else.
[[nodiscard]] std::size_t spaced_position_length(std::string_view text);

/// Whether a text starts with #rgb or #rrggbb, alone or as the start of a block's name or of a list.
[[nodiscard]] bool starts_with_colour(std::string_view text);

/// "X,Y,Z" or "X Y Z". Throws `Error`.
[[nodiscard]] BlockPos parse_position(std::string_view text, const Surroundings& surroundings = {});

/// A block as people type it, also as #rgb or by its name in Minecraft after `minecraft:`. Throws `Error`.
[[nodiscard]] Block parse_block(std::string_view word);

/// The same for a name that stands for all the states that have the properties which it gives.
[[nodiscard]] BlockFilter parse_block_filter(std::string_view word);

/// From degrees, such as "90" or "-90". Throws `Error`.
[[nodiscard]] int parse_quarter_turns(std::string_view text);

}  // namespace fieldstone::commands

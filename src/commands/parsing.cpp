#include "commands/parsing.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "base/coordinates.h"
#include "base/text.h"

namespace fieldstone::commands {

Block parse_block(std::string_view word) {
    return Block::named(word);
}

BlockFilter parse_block_filter(std::string_view word) {
    return BlockFilter(word);
}

int parse_quarter_turns(std::string_view text) {
    for (int turns = -4; turns <= 4; ++turns) {
        if (text == std::to_string(90 * turns)) {
            return (turns + 4) % 4;
        }
    }
    throw Error(fmt::format("the rotation must be 90, 180 or 270 degrees, not {}", in_quotes(text)));
}

std::string_view arguments_in(std::string_view line) {
    line = trimmed(line);
    return trimmed(line.substr(std::min(line.find_first_of(" \t"), line.size())));
}

std::string name_in(std::string_view line) {
    line = trimmed(line);
    line.remove_prefix(std::min(line.find_first_not_of('/'), line.size()));
    return lower_case(line.substr(0, line.find_first_of(" \t")));
}

void require_command_name(std::string_view name) {
    constexpr std::size_t longest_command_name = 32;
    if (name.empty() || name.size() > longest_command_name ||
        name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-.") != std::string::npos) {
        throw Error(fmt::format("{} cannot name a command; use up to {} lower-case letters, digits, '_', '-' and '.'",
                                in_quotes(name), longest_command_name));
    }
}

BlockPos parse_position(std::string_view text, const Surroundings& surroundings) {
    glm::dvec3 point{};
    std::string_view rest = text;
    for (int axis = 0; axis < 3; ++axis) {
        const std::size_t end = axis < 2 ? rest.find(',') : rest.size();
        std::string_view word = trimmed(rest.substr(0, end));
        const bool is_relative = word.starts_with('~');
        if (is_relative) {
            if (!surroundings.here) {
                throw Error("'~' counts from the player, so it works only in the game");
            }
            point[axis] = corner_of(*surroundings.here)[axis];
            word.remove_prefix(1);
        }
        const std::optional<double> number = is_relative && word.empty() ? 0 : parse_number(word);
        if (!number || std::floor(*number) != *number || end == std::string_view::npos) {
            throw Error(fmt::format("{} is not a position; write three whole numbers, as in 0,64,-8", in_quotes(text)));
        }
        point[axis] += *number;
        if (std::abs(point[axis]) > world_limit) {
            throw Error(fmt::format("{} is outside the world, which ends {} blocks from the origin", in_quotes(text),
                                    world_limit));
        }
        rest.remove_prefix(std::min(end + 1, rest.size()));
    }
    return block_containing(point);
}

}  // namespace fieldstone::commands

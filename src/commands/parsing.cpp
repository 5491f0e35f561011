#include "commands/parsing.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "base/coordinates.h"
#include "base/text.h"
#include "formats/minecraft/minecraft_states.h"

namespace fieldstone::commands {
namespace {

constexpr std::string_view minecraft_prefix = "minecraft:";

/// The number of a coordinate such as "-8", "~" or "~5".
std::optional<double> coordinate_in(std::string_view word) {
    const std::optional<double> number = word == "~" ? 0 : parse_number(word.substr(word.starts_with('~') ? 1 : 0));
    return number && std::floor(*number) == *number ? number : std::nullopt;
}

/// The `#` that a text starts with, and the digits or letters after it.
std::string_view colour_at_start(std::string_view text) {
    return text.substr(0, text.find_first_of(" \t_,:["));
}

/// A name that starts with a colour, with that colour in six digits.
std::string with_long_colour(std::string_view name) {
    const std::string_view colour = colour_at_start(name);
    if (!starts_with_colour(name)) {
        throw Error(fmt::format("{} is not a colour; write three or six hexadecimal digits, as in #f80 or #ff8800",
                                in_quotes(name)));
    }
    return colour.size() == 4 ? fmt::format("#{0}{0}{1}{1}{2}{2}{3}", name[1], name[2], name[3], name.substr(4))
                              : std::string(name);
}

/// Minecraft's properties that our block lacks are ignored, as they are in an import.
BlockFilter minecraft_filter(std::string name) {
    std::erase_if(name, [](char c) { return c == ' ' || c == '\t'; });
    if (name.find('[') != std::string::npos && !name.ends_with(']')) {
        throw Error(fmt::format("the properties of {} must end with ]", in_quotes(name)));
    }
    const MinecraftState state = MinecraftState::parse(name);
    const formats::Match match = formats::match_minecraft_shape(state.name);
    if (!match.is_good) {
        throw Error(fmt::format("unknown block {}: no block here stands for it", in_quotes(state.name)));
    }
    const Block block = formats::in_minecraft_state(match.block, state);
    std::vector<std::string> given;
    for (const auto& [property, value] : state.properties) {
        if (!block.property(property).empty()) {
            std::ignore = block.with(property, value);  // which refuses a wrong value
            given.push_back(fmt::format("{}={}", property, block.property(property)));
        }
    }
    return {block, given.empty() ? "" : '[' + comma_separated(given) + ']'};
}

}  // namespace

bool starts_with_colour(std::string_view text) {
    const std::string_view colour = colour_at_start(text);
    return colour.starts_with('#') && (colour.size() == 4 || colour.size() == 7) &&
           colour.find_first_not_of("0123456789abcdefABCDEF", 1) == std::string_view::npos;
}

Block parse_block(std::string_view word) {
    return parse_block_filter(word).block();
}

BlockFilter parse_block_filter(std::string_view word) {
    if (word.size() <= longest_block_name && lower_case(word).starts_with(minecraft_prefix)) {
        return minecraft_filter(lower_case(word));
    }
    return word.starts_with('#') ? BlockFilter(with_long_colour(word)) : BlockFilter(word);
}

std::size_t spaced_position_length(std::string_view text) {
    std::size_t end = 0;
    for (int axis = 0; axis < 3; ++axis) {
        const std::size_t start = std::min(text.find_first_not_of(" \t", end), text.size());
        end = std::min(text.find_first_of(axis < 2 ? " \t" : " \t:", start), text.size());
        if (!coordinate_in(text.substr(start, end - start))) {
            return 0;
        }
    }
    return trimmed(text.substr(end)).starts_with(',') ? 0 : end;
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
    std::string_view rest = trimmed(text);
    const std::string_view separators = text.find(',') == std::string_view::npos ? " \t" : ",";
    for (int axis = 0; axis < 3; ++axis) {
        const std::size_t end = axis < 2 ? rest.find_first_of(separators) : rest.size();
        const std::string_view word = trimmed(rest.substr(0, end));
        if (word.starts_with('~')) {
            if (!surroundings.here) {
                throw Error("'~' counts from the player, so it works only in the game");
            }
            point[axis] = corner_of(*surroundings.here)[axis];
        }
        const std::optional<double> number = coordinate_in(word);
        if (!number || end == std::string_view::npos) {
            throw Error(fmt::format("{} is not a position; write three whole numbers, as in 0,64,-8", in_quotes(text)));
        }
        point[axis] += *number;
        if (std::abs(point[axis]) > world_limit) {
            throw Error(fmt::format("{} is outside the world, which ends {} blocks from the origin", in_quotes(text),
                                    world_limit));
        }
        rest = trimmed(rest.substr(std::min(end + 1, rest.size())));
    }
    return block_containing(point);
}

}  // namespace fieldstone::commands

#include "edit/words.h"

#include <cmath>

#include <fmt/format.h>

#include "base/coordinates.h"
#include "base/text.h"
#include "fieldstone/error.h"

namespace fieldstone::edit {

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

Words::Words(std::string_view text, const Surroundings& surroundings)
    : rest_(trimmed(text)), surroundings_(surroundings) {}

std::string_view Words::peek() const {
    constexpr std::string_view joints = ",:";
    std::size_t end = rest_.find_first_of(" \t");
    while (end != std::string_view::npos) {
        const std::size_t next = rest_.find_first_not_of(" \t", end);
        if (joints.find(rest_[end - 1]) == std::string_view::npos &&
            joints.find(rest_[next]) == std::string_view::npos) {
            break;
        }
        end = rest_.find_first_of(" \t", next);
    }
    return rest_.substr(0, end);
}

std::string_view Words::word(std::string_view what) {
    if (is_at_end()) {
        throw Error(fmt::format("{} is missing", what));
    }
    const std::string_view taken = peek();
    rest_ = trimmed(rest_.substr(taken.size()));
    return taken;
}

std::string_view Words::rest(std::string_view what) {
    const std::string_view all = rest_;
    std::ignore = word(what);
    rest_ = {};
    const bool is_quoted = all.size() > 1 && all.front() == all.back() && (all.front() == '"' || all.front() == '\'');
    return is_quoted ? all.substr(1, all.size() - 2) : all;
}

BlockPos Words::position_or_here() {
    return surroundings_.here && !has_position_next() ? *surroundings_.here : position();
}

std::pair<BlockPos, BlockPos> Words::two_positions() {
    if (!has_position_next()) {
        if (surroundings_.selection) {
            return {surroundings_.selection->min, surroundings_.selection->max};
        }
        throw Error(fmt::format("two corners are missing, as in 0,0,0:31,31,31{}",
                                surroundings_.here ? ", and nothing is selected" : ""));
    }
    const std::string_view text = word("a box");
    const std::size_t colon = text.find(':');
    const BlockPos first = parse_position(text.substr(0, colon), surroundings_);
    if (colon == std::string_view::npos && !has_position_next()) {
        throw Error("a second corner is missing, as in 0,0,0:31,31,31");
    }
    return {first,
            colon == std::string_view::npos ? position() : parse_position(text.substr(colon + 1), surroundings_)};
}

Box Words::box() {
    const auto [first, second] = two_positions();
    return Box::between(first, second);
}

}  // namespace fieldstone::edit

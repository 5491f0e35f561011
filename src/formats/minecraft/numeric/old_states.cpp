// An old name gives an id. Of the id's 16 values of data, the one whose state agrees best with the properties is taken.

#include "formats/minecraft/numeric/old_states.h"

#include <algorithm>
#include <array>

#include "formats/minecraft/numeric/numeric_table.h"

namespace fieldstone::formats {
namespace {

/// Today's word for an old value.
std::string_view modern_word(std::string_view value) {
    constexpr auto words = std::to_array<std::pair<std::string_view, std::string_view>>({
        {"silver", "light_gray"},
        {"smooth_granite", "polished_granite"},
        {"smooth_diorite", "polished_diorite"},
        {"smooth_andesite", "polished_andesite"},
        {"smooth_sandstone", "cut"},
        {"smooth_red_sandstone", "cut"},
        {"wood_old", "petrified"},
        {"lines_x", "x"},
        {"lines_y", "y"},
        {"lines_z", "z"},
        {"none", "wood"},  // the axis of a log with bark all round
        {"houstonia", "azure"},
        {"syringa", "lilac"},
        {"paeonia", "peony"},
        {"all_stem", "stem"},
        {"up_x", "floor"},
        {"up_z", "floor"},
        {"up", "floor"},
        {"down_x", "ceiling"},
        {"down_z", "ceiling"},
        {"down", "ceiling"},
    });
    for (const auto& [old, modern] : words) {
        if (old == value) {
            return modern;
        }
    }
    return value;
}

int words_in_name(std::string_view words, std::string_view name) {
    const std::string padded = '_' + std::string(name) + '_';
    int count = 0;
    for (std::size_t start = 0, end = 0; start < words.size(); start = end + 1) {
        end = std::min(words.find('_', start), words.size());
        count += padded.find('_' + std::string(words.substr(start, end - start)) + '_') != std::string::npos ? 1 : 0;
    }
    return count;
}

int agreement(const MinecraftState& old, const MinecraftState& candidate) {
    int score = candidate.stem().starts_with("light_") ? -1 : 0;  // so that blue is not light blue
    for (const auto& [property, value] : old.properties) {
        const std::string_view word = modern_word(value);
        const bool is_flag = value == "true" || value == "false";
        const bool is_elsewhere = std::ranges::any_of(candidate.properties, [&](const auto& it) {
            return it.second == word && old.value(it.first).empty();  // as a slab's `half` is its `type`
        });
        score += candidate.value(property) == value || (is_elsewhere && !is_flag) ? 2 : 0;
        if (property == "variant" || property == "color" || property == "type" || property == "axis") {
            score += 8 * words_in_name(word, candidate.stem());
        }
        score += property == "wet" && value == "true" ? words_in_name(property, candidate.stem()) : 0;
    }
    return score;
}

/// The data of a cell lacks what the game took from the cell's neighbours, but a palette has it.
void copy_joints(const MinecraftState& old, MinecraftState& state) {
    constexpr std::array<std::string_view, 11> joints{"north",   "east",  "south", "west", "up",    "shape",
                                                      "in_wall", "snowy", "hinge", "open", "locked"};
    const bool has_halves = old.value("half") == "upper" || old.value("half") == "lower";
    for (auto& [property, value] : state.properties) {
        const std::string_view given = old.value(property);
        if (given.empty() || (std::ranges::count(joints, property) == 0 && !has_halves)) {
            continue;
        }
        const bool is_side_of_wall = state.name.ends_with("_wall") && property != "up";
        value = !is_side_of_wall ? given : given == "true" ? "low" : "none";
    }
}

}  // namespace

bool may_be_old_state(const MinecraftState& state) {
    return state.is_of_mod() || (numeric_block_id(state.stem()) && state.value("waterlogged").empty());
}

MinecraftState from_old_state(const MinecraftState& old) {
    const std::optional<std::uint16_t> id = old.is_of_mod() ? std::nullopt : numeric_block_id(old.stem());
    MinecraftState best = old;
    int best_score = INT32_MIN;
    for (std::uint8_t data = 0; id && data < 16; ++data) {
        if (const std::optional<MinecraftState> state = numeric_state({*id, data})) {
            if (const int score = agreement(old, *state); score > best_score) {
                best = *state;
                best_score = score;
            }
        }
    }
    if (id) {
        copy_joints(old, best);
    }
    return best;
}

}  // namespace fieldstone::formats

#include "render/terrain/plant_seasons.h"

#include <algorithm>

namespace fieldstone::render {
namespace {

using YearOfLooks = std::array<PlantLook, 4>;  // by `Season`

constexpr std::array<std::string_view, 4> flower_names{"poppy", "dandelion", "cornflower", "daisy"};

/// A flower's heads turn brown in autumn. Winter leaves its stalks, which are dark enough to be found on snow.
constexpr YearOfLooks year_of_flowers{{{.shrinking = 2},
                                       {},
                                       {.shrinking = 3, .recolouring = glm::vec4(0.36f, 0.2f, 0.07f, 0.06f)},
                                       {.lost_rows = 11, .recolouring = glm::vec4(0.5f, 0.3f, 0.16f, 0)}}};

/// Tufts take their colours from the grass that they stand in.
constexpr YearOfLooks year_of_tufts{{{.shrinking = 5}, {}, {.shrinking = 2}, {.shrinking = 7}}};

}  // namespace

PlantLook plant_look(const BlockType& type, Season season) {
    const auto index = static_cast<std::size_t>(season);
    if (std::ranges::count(flower_names, type.name) > 0) {
        return year_of_flowers[index];
    }
    return type.kind == Block::Kind::plant && type.nature == Nature::grass ? year_of_tufts[index] : PlantLook();
}

}  // namespace fieldstone::render

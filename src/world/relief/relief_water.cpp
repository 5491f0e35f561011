#include "world/relief/relief_water.h"

#include <algorithm>
#include <cmath>

namespace fieldstone::world {
namespace {

/// Water that few columns have found is taken to reach this many times its depth to each side, at most.
constexpr float reach_for_depth = 6;

/// Whether a wet cell is part of something no wider than a stride.
bool is_narrow(const terrain::Heights& water, int cell) {
    int wet = 0;
    terrain::for_each_neighbour(cell, [&](int other, glm::ivec2 /*step*/) { wet += std::isnan(water[other]) ? 0 : 1; });
    return wet <= 2;
}

/// How far a dry cell's ground lies above the water of its wet neighbours, or NaN if it has none.
///
/// The triangle from a wet vertex to a dry one is drawn as water up to the shore, and that part of it slopes. Where the
/// ground falls away, as behind a dam that is thinner than a stride, the water would hang down it, and at a cliff it
/// would climb. A brook that one far column happens to meet would be a pond. In these places the freeboard grows, which
/// pulls the shore towards the wet vertex.
float freeboard_at(const terrain::Heights& ground, const terrain::Heights& water, int cell, float stride) {
    const float most_climb = 0.5f + 0.5f * stride;
    const float most_fall = 0.5f + 0.05f * stride;
    float sum = 0;
    float weights = 0;
    float least = 0.01f;
    terrain::for_each_neighbour(cell, [&](int wet, glm::ivec2 step) {
        if (std::isnan(water[wet])) {
            return;
        }
        const float weight = step.x * step.y == 0 ? 2 : 1;
        const float rise = ground[cell] - water[wet];
        const float depth = std::max(water[wet] - ground[wet], 0.0f);
        sum += weight * std::abs(rise);
        weights += weight;
        least = std::max({least, depth * (std::max(rise / most_climb, -rise / most_fall) - 1),
                          is_narrow(water, wet) ? stride / reach_for_depth - depth : 0});
    });
    return weights == 0 ? terrain::no_height : std::max(sum / weights, least);
}

}  // namespace

terrain::Heights water_levels(const terrain::Heights& ground, const terrain::Heights& water, float stride,
                              std::optional<float> sea) {
    terrain::Heights levels = water;
    for (int cell = 0; cell < formula::layer_cells; ++cell) {
        if (!std::isnan(water[cell])) {
            continue;
        }
        if (const float freeboard = freeboard_at(ground, water, cell, stride); !std::isnan(freeboard)) {
            levels[cell] = ground[cell] - freeboard;
        } else {
            levels[cell] = sea && *sea < ground[cell] ? *sea : ground[cell] - far_from_water;
        }
    }
    return levels;
}

}  // namespace fieldstone::world

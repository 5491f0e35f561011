#include "mesh/far/far_lamp_light.h"

#include <glm/common.hpp>
#include <glm/exponential.hpp>

#include "light/chunk_light.h"
#include "mesh/corner_light.h"
#include "voxel/light_colours.h"

namespace fieldstone::mesh {
namespace {

/// A wide column is lit in squares of this side, so that only the parts near a lamp take any time.
constexpr int widest_patch = 16;
constexpr int most_points = 4;  ///< along the side of a patch

/// Up to this width, a wall takes the light of the column in front of it. A wider column holds its own streets.
constexpr int widest_lit_from_front = 8;

/// The walls of a wide column are lit up to about this height.
constexpr int lit_wall_height = 8;

/// How bright a level looks. `ambient_light` in lighting.glsl has the same curve.
float strength_of(float level) {
    const float squared = level * level / (light::brightest * light::brightest);
    return squared * (0.15f + 0.85f * squared);
}

glm::vec3 strengths_of(glm::vec3 levels) {
    const auto shown = [](float level) { return level < dimmest_shown - 0.5f ? 0 : strength_of(level); };
    return {shown(levels.r), shown(levels.g), shown(levels.b)};
}

/// The inverse of `strength_of`.
glm::ivec3 levels_of(glm::vec3 strengths) {
    const glm::vec3 squared = (glm::sqrt(0.15f * 0.15f + 4 * 0.85f * strengths) - 0.15f) / (2 * 0.85f);
    return glm::min(glm::round(float{light::brightest} * glm::sqrt(glm::max(squared, 0.0f))), float{light::brightest});
}

int reach_of(const FarLamp& lamp) {
    return std::max({lamp.glow.r, lamp.glow.g, lamp.glow.b}) - dimmest_shown;
}

/// The heights around one height at which a column has nothing opaque; empty if it has at that height.
Extent clear_around(const Column& column, int height) {
    Extent clear{std::numeric_limits<int>::min(), std::numeric_limits<int>::max()};
    for (const Span& span : column) {
        if (span.block.is_opaque() && span.heights.low > height) {
            return {clear.low, span.heights.low};
        }
        if (span.block.is_opaque() && span.heights.high > height) {
            return {};
        }
        clear.low = span.block.is_opaque() ? span.heights.high : clear.low;
    }
    return clear;
}

Extent both_of(Extent a, Extent b) {
    return a.is_empty() ? b : Extent{std::min(a.low, b.low), std::max(a.high, b.high)};
}

}  // namespace

int FarLampLight::slack_of(TilePos tile) {
    return tile.level <= 2 ? tile.level : tile.level == 3 ? tile.stride() : 2 * tile.stride();
}

void FarLampLight::reset(const FarColumns& columns) {
    columns_ = &columns;
    lamps_.clear();
    cells_.clear();
}

FarLampLight::Cell& FarLampLight::cell_to_light(glm::ivec2 cell) {
    cells_.resize(FarColumns::side * FarColumns::side);
    return cells_[FarColumns::slot(cell)];
}

void FarLampLight::add(const FarLamp& lamp) {
    const TilePos tile = columns_->tile();
    FarLamp& added = lamps_.emplace_back(lamp);
    added.position.x -= tile.corner_of({0, 0}).x;
    added.position.z -= tile.corner_of({0, 0}).z;

    const int side = std::min(tile.stride(), widest_patch);
    const int per_column = tile.stride() / side;
    const int reach = reach_of(lamp);
    const glm::ivec2 place(added.position.x, added.position.z);
    for (int z = floor_divide(place.y - reach, side); z <= floor_divide(place.y + reach, side); ++z) {
        for (int x = floor_divide(place.x - reach, side); x <= floor_divide(place.x + reach, side); ++x) {
            const glm::ivec2 corner = side * glm::ivec2(x, z);
            const glm::ivec2 gap = glm::abs(place - glm::clamp(place, corner, corner + side - 1));
            const glm::ivec2 cell = corner >> tile.level;
            if (gap.x + gap.y > reach || !FarColumns::has(cell, 1)) {
                continue;
            }
            if (const Reach reached = reach_into(cell, static_cast<std::uint32_t>(lamps_.size() - 1));
                !reached.heights.is_empty()) {
                Cell& lit = cell_to_light(cell);
                lit.patches[floor_modulo(z, per_column) * per_column + floor_modulo(x, per_column)].push_back(reached);
                lit.heights = both_of(lit.heights, reached.heights);
            }
        }
    }
}

/// A roofed lamp's light goes straight across at its own height, and then up and down.
FarLampLight::Reach FarLampLight::reach_into(glm::ivec2 cell, std::uint32_t lamp) const {
    const BlockPos place = lamps_[lamp].position;
    const int steps = reach_of(lamps_[lamp]) + slack_of(columns_->tile());
    Reach reach{lamp, {place.y - steps, place.y + steps + 1}};
    if (!lamps_[lamp].is_roofed) {
        return reach;
    }
    const glm::ivec2 own = glm::ivec2(place.x, place.z) >> columns_->tile().level;
    const glm::ivec2 way = glm::abs(cell - own);
    for (glm::ivec2 gone(0); gone != way;) {
        const glm::ivec2 passed = own + gone * glm::sign(cell - own);
        if (!FarColumns::has(passed, 1) || clear_around(columns_->at(passed), place.y).is_empty()) {
            return {};
        }
        for_each_piece(columns_->at(passed), {place.y, place.y + 1},
                       [&](Extent, Block block) { reach.loss += glass_loss(block); });
        ++gone[(2 * gone.x + 1) * way.y < (2 * gone.y + 1) * way.x ? 0 : 1];
    }
    reach.heights = reach.heights.within(clear_around(columns_->at(cell), place.y));
    return reach;
}

/// A ring of cells that is `steps` from a lamp has four cells for each step, and smooth shading adds one ring.
void FarLampLight::add_scattered(glm::ivec2 cell, const FarLamp& lamp, float density) {
    Cell& lit = cell_to_light(cell);
    for (int steps = 0; steps <= reach_of(lamp); ++steps) {
        lit.scattered += density * static_cast<float>(4 * steps + 4) * strengths_of(lamp.glow - lamp.drop - steps);
    }
    const int slack = slack_of(columns_->tile());
    lit.heights = both_of(lit.heights, {lamp.position.y - slack, lamp.position.y + slack + lit_wall_height});
}

glm::ivec2 FarLampLight::lit_cell_of(glm::ivec2 cell, Face face) const {
    const glm::ivec3 ahead = columns_->tile().stride() <= widest_lit_from_front ? normal_of(face) : glm::ivec3(0);
    return cell + glm::ivec2(ahead.x, ahead.z);
}

Extent FarLampLight::lit_heights(glm::ivec2 cell, Face wall) const {
    return is_dark() ? Extent() : cells_[FarColumns::slot(lit_cell_of(cell, wall))].heights;
}

/// The levels that a lamp's light loses on its way to a face, beyond those of the way across the map.
int FarLampLight::steps_to(const FarLamp& lamp, glm::ivec2 cell, Face face, Extent heights) const {
    const TilePos tile = columns_->tile();
    const int slack = slack_of(tile);
    const int height = lamp.position.y;
    if (face == Face::neg_y) {
        return std::abs(heights.low - 1 - height);
    }
    if (face == Face::pos_y) {
        const bool is_floor = lamp.drop < reach_of(lamp) && std::abs(height - lamp.drop - heights.low) <= slack;
        return is_floor ? lamp.drop : std::max(std::abs(heights.low - height) - slack / 2, 0);
    }
    if (tile.stride() > widest_lit_from_front) {
        return std::max(std::max(heights.low - height, height - heights.high) - slack / 2, 0) + lit_wall_height / 4;
    }
    const int axis = axis_of(face);
    const int plane = (cell[axis / 2] + (is_positive(face) ? 1 : 0)) * tile.stride();
    const int place = axis == 0 ? lamp.position.x : lamp.position.z;
    const int behind = is_positive(face) ? plane - place : place + 1 - plane;
    return std::abs(heights.low + heights.size() / 2 - height) + std::max(behind - tile.stride(), 0);
}

/// The strength of the light on a patch, times its area.
glm::vec3 FarLampLight::sum_over_patch(int patch, std::span<const Reach> reaches, glm::ivec2 cell, Face face,
                                       Extent heights) const {
    const int stride = columns_->tile().stride();
    const int side = std::min(stride, widest_patch);
    const int points = std::min(side / 2, most_points);
    const float spacing = static_cast<float>(side) / static_cast<float>(points);
    const glm::ivec2 corner =
        lit_cell_of(cell, face) * stride + side * glm::ivec2(patch % (stride / side), patch / (stride / side));
    const Extent touched = face == Face::pos_y   ? Extent{heights.low, heights.low + 1}
                           : face == Face::neg_y ? Extent{heights.low - 1, heights.low}
                                                 : heights;
    std::array<glm::vec3, most_points * most_points> levels{};
    for (const Reach& reach : reaches) {
        const FarLamp& lamp = lamps_[reach.lamp];
        const glm::vec3 glow = lamp.glow - reach.loss - steps_to(lamp, cell, face, heights);
        const glm::vec2 place = glm::vec2(glm::ivec2(lamp.position.x, lamp.position.z) - corner) + 0.5f;
        for (int point = 0; point < points * points && !touched.within(reach.heights).is_empty(); ++point) {
            const glm::vec2 at = spacing * (glm::vec2(glm::ivec2(point % points, point / points)) + 0.5f);
            const glm::vec2 gap = glm::max(glm::abs(at - place) - 0.5f, 0.0f);
            levels[point] = glm::max(levels[point], glow - gap.x - gap.y);
        }
    }
    glm::vec3 sum(0);
    std::for_each_n(levels.begin(), points * points, [&](glm::vec3 point) { sum += strengths_of(point); });
    return sum * spacing * spacing;
}

glm::ivec3 FarLampLight::on(glm::ivec2 cell, Face face, Extent heights) const {
    if (is_dark()) {
        return glm::ivec3(0);
    }
    const Cell& lit = cells_[FarColumns::slot(lit_cell_of(cell, face))];
    if (const int flat = heights.is_empty() ? 1 : 0;
        Extent{heights.low - flat, heights.high + flat}.within(lit.heights).is_empty()) {
        return glm::ivec3(0);
    }
    glm::vec3 sum(0);
    for (const auto& [patch, reaches] : lit.patches) {
        sum += sum_over_patch(patch, reaches, cell, face, heights);
    }
    const auto stride = static_cast<float>(columns_->tile().stride());
    const glm::vec3 scattered = lit.scattered / (1.0f + lit.scattered);  // pools of light that overlap do not add up
    const float lit_share = lit_wall_height / static_cast<float>(std::max(heights.size(), lit_wall_height));
    return levels_of(glm::max(sum / (stride * stride), scattered) * lit_share);
}

}  // namespace fieldstone::mesh

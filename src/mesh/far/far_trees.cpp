#include "mesh/far/far_trees.h"

#include <algorithm>
#include <cmath>

#include "light/chunk_light.h"
#include "mesh/far/far_forms.h"

namespace fieldstone::mesh {
namespace {

/// `cell` and the tree's crown count from the brick's corner.
void add_crown(const FarTree& tree, TilePos tile, glm::ivec2 cell, std::vector<Quad>& quads) {
    const float units = float{Crown::per_stride} / static_cast<float>(tile.stride());
    const glm::ivec2 middle =
        (glm::ivec2(tree.ground.x, tree.ground.z) & (tile.stride() - 1)) * Crown::per_stride / tile.stride();
    const auto add = [&](Extent heights, float low_share, float high_share, Occlusion darkness) {
        const auto radius = [&](float share) { return static_cast<int>(std::lround(share * tree.radius * units)); };
        const glm::ivec3 low(cell.x, heights.low, cell.y);
        Quad& quad =
            quads.emplace_back(Quad::distant(low, low + glm::ivec3(1, 0, 1), Face::pos_z, tree.leaves.material(),
                                             darkness, light::brightest, glm::vec3(0)));
        const int rise = static_cast<int>(std::ceil(static_cast<float>(heights.size()) * units));
        make_crown(quad, {middle, rise, radius(low_share), radius(high_share)});
    };
    if (tree.is_pointed) {
        add(tree.crown, 1.1f, 0, 0);
    } else if (tile.level > 2) {
        add(tree.crown, 1, 0.5f, 0);
    } else {
        const int waist = tree.crown.high - std::min(static_cast<int>(tree.radius) + 1, tree.crown.size() - 1);
        add({waist, tree.crown.high}, 1.1f, 0.5f, 0);
        add({tree.crown.low, waist}, 0.3f, 1.1f, 1);
    }
}

}  // namespace

/// The ground darkens towards the shade of the canopy, which begins at the last level with crowns.
Occlusion forest_shade(const FarLand& land, int level, glm::ivec3 low, glm::ivec3 high) {
    const float cover = level == Crown::last_level ? 0 : land.tree_cover({low.x - 1, low.z - 1}, {high.x, high.z});
    return std::min(static_cast<Occlusion>(cover * static_cast<float>(2 * level) + 0.2f), 3U);
}

/// A tree moves with the ground, whose height has been rounded.
void add_crowns(const FarColumns& columns, const FarLand& land, const FarLampLight& lamps, glm::ivec2 first_cell,
                Extent heights, std::vector<Quad>& quads) {
    const TilePos tile = columns.tile();
    for (FarTree tree : land.trees()) {
        const glm::ivec2 cell = cell_under(tile, tree.ground);
        const std::optional<int> top =
            (cell & -(chunk_size / 2)) == first_cell ? land.top_near(cell, tree.ground.y) : std::nullopt;
        if (top && heights.contains(*top - 1) && block_at_height(columns.at(cell), *top - 1).is_solid() &&
            !block_at_height(columns.at(cell), *top + tile.stride() / 4).is_solid()) {
            const int shift = *top - 1 - tree.ground.y - heights.low;
            tree.crown = {std::max(tree.crown.low + shift, 0), tree.crown.high + shift};
            add_crown(tree, tile, cell - first_cell, quads);
            quads.back().set_far_lamp_light(lamps.on(cell, Face::pos_y, {*top, *top}));
        }
    }
}

}  // namespace fieldstone::mesh

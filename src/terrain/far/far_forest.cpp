#include "terrain/far/far_forest.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "base/hash.h"
#include "terrain/vegetation/stamp.h"
#include "terrain/vegetation/tree_finder.h"

namespace fieldstone::terrain {
namespace {

glm::ivec2 cell_under(TilePos tile, BlockPos block) {
    const BlockPos corner = tile.corner_of({0, 0});
    return {(block.x - corner.x) >> tile.level, (block.z - corner.z) >> tile.level};
}

/// The highest block of a tree's model in a box that is given from its foot; air if there is none.
Block highest_in(const Tree& tree, glm::ivec3 corner, glm::ivec3 size) {
    const int turns = tree.turns();
    for (int y = size.y - 1; y >= 0; --y) {
        for (int i = 0; i < size.x * size.z; ++i) {
            const Block block = tree.rule->stamp->at(corner + glm::ivec3(i % size.x, y, i / size.x), turns);
            if (block.is_solid()) {
                return block;
            }
        }
    }
    return blocks::air;
}

/// A cube as wide as a column is filled if the model has any block in it, so that thin parts stay.
void draw_model(const Tree& tree, FarColumns& columns) {
    const TilePos tile = columns.tile();
    const int stride = tile.stride();
    const Box box = tree.rule->stamp->box(tree.turns());
    const glm::ivec2 low = cell_under(tile, tree.ground + glm::ivec3(box.min.x, 0, box.min.z));
    const glm::ivec2 high = cell_under(tile, tree.ground + glm::ivec3(box.max.x, 0, box.max.z));
    const int bottom = (tree.ground.y + 1) & ~1;
    for_each_position({{low.x, 0, low.y}, {high.x, 0, high.y}}, [&](BlockPos at) {
        const glm::ivec2 cell(at.x, at.z);
        const BlockPos corner = tile.corner_of(cell);
        for (int y = box.min.y & ~1; y <= box.max.y && FarColumns::has(cell); y += stride) {
            const int thickness = std::min(stride, (box.max.y - y + 2) & ~1);
            const Block block =
                highest_in(tree, {corner.x - tree.ground.x, y, corner.z - tree.ground.z}, glm::ivec3(stride));
            if (block != blocks::air) {
                insert_span(columns.at(cell), {{bottom + y, bottom + y + thickness}, block});
            }
        }
    });
}

/// At the first level a tree has a trunk. At the next level, its crown reaches the ground instead.
void draw(const Tree& tree, FarColumns& columns) {
    if (tree.rule->stamp) {
        return draw_model(tree, columns);
    }
    const TilePos tile = columns.tile();
    const glm::ivec2 foot = cell_under(tile, tree.ground);
    const bool has_trunk = tile.level == 1;
    const auto even = [&](int height) { return (tree.ground.y + height + 1) & ~1; };
    if (has_trunk && FarColumns::has(foot)) {
        insert_span(columns.at(foot), {{even(0), even(tree.height + 1)}, tree.rule->trunk});
    }
    const int reach = tree.radius / tile.stride() + 1;
    for_each_position({{foot.x - reach, 0, foot.y - reach}, {foot.x + reach, 0, foot.y + reach}}, [&](BlockPos at) {
        const glm::ivec2 cell(at.x, at.z);
        const glm::dvec3 away = corner_of(tile.middle_of(cell, tree.ground.y)) - corner_of(tree.ground);
        const double distance = cell == foot ? 0 : glm::length(away - glm::dvec3(0.5, 0, 0.5));
        if (const std::optional<recipe::Range> crown =
                FarColumns::has(cell) ? crown_at(tree, distance) : std::nullopt) {
            const int top = even(crown->high + 1);
            insert_span(columns.at(cell),
                        {{std::min(even(has_trunk ? crown->low : 0), top - 2), top}, tree.rule->leaves});
        }
    });
}

}  // namespace

void FarForest::spread_canopy(int level, const PointSampler::Numbers& heights, std::span<FarSurface> surfaces) {
    for (std::size_t index = 0; level > last_level_with_trees && index < compiled_.trees.size(); ++index) {
        const TreeRule& rule = compiled_.trees[index].rule;
        const LayerMask suits = points_.where(compiled_.trees[index].output, heights);
        const double share = share_hidden_by(rule);
        for (int i = 0; i < std::ssize(surfaces); ++i) {
            FarSurface& surface = surfaces[i];
            if (suits.has(i) && !surface.is_wet && surface.canopy == 0 && grows_on(rule, surface.block) &&
                to_unit(hash_of(index, surface.place.x, surface.place.z)) < share) {
                surface.block = rule.leaves;
                surface.canopy = static_cast<int>(mean_of(rule.height)) + 1;
            }
        }
    }
}

void FarForest::plant_trees(FarScanner& scanner, FarColumns& columns) {
    constexpr int leeway = 16;  // how far a site's ground may be from the nearest column's
    const TilePos tile = columns.tile();
    const Box area{tile.corner_of({0, 0}), tile.corner_of({chunk_size, chunk_size})};
    std::vector<Tree> sites;
    for (std::size_t index = 0; tile.level <= last_level_with_trees && index < compiled_.trees.size(); ++index) {
        for (Tree site : sites_near(compiled_, index, area)) {
            for (const Extent ground : scanner.ground(glm::clamp(cell_under(tile, site.ground), 0, chunk_size - 1))) {
                site.ground.y = ground.high - 1;
                sites.push_back(site);
            }
        }
    }
    points_.in_batches(
        sites, [](const Tree& site) { return site.ground; },
        [&](std::span<Tree> batch) {
            const auto heights =
                points_.bisect(FormulaTerrain::solid_output, points_.heights(-leeway), points_.heights(leeway));
            const LayerMask is_dry = points_.where(FormulaTerrain::solid_output, heights) &
                                     ~points_.where(FormulaTerrain::solid_output, heights, 1) &
                                     ~points_.where(FormulaTerrain::water_output, heights, 1);
            const std::vector<Block> ground = points_.paint(heights);
            for (const FormulaTerrain::Trees& trees : compiled_.trees) {
                const LayerMask suits = is_dry & points_.where(trees.output, heights);
                for (int i = 0; i < std::ssize(batch); ++i) {
                    if (batch[i].rule == &trees.rule && suits.has(i) && grows_on(trees.rule, ground[i])) {
                        batch[i].ground.y = heights[i];
                        draw(batch[i], columns);
                    }
                }
            }
        });
}

}  // namespace fieldstone::terrain

#include "terrain/far/far_forest.h"

#include <cmath>
#include <utility>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "base/hash.h"
#include "terrain/vegetation/stamp.h"
#include "terrain/vegetation/tree_finder.h"

namespace fieldstone::terrain {
namespace {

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

/// Draws a tree as columns of the first level.
void draw(const Tree& tree, FarColumns& columns) {
    const TilePos tile = columns.tile();
    const glm::ivec2 foot = cell_under(tile, tree.ground);
    const auto even = [&](int height) { return (tree.ground.y + height + 1) & ~1; };
    if (FarColumns::has(foot)) {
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
            insert_span(columns.at(cell), {{std::min(even(crown->low), top - 2), top}, tree.rule->leaves});
        }
    });
}

/// A tree that stands for `count` trees is as wide as they are together, and somewhat taller.
FarTree outline_of(const Tree& tree, double count = 1) {
    const int top = crown_at(tree, 0).value_or(recipe::Range{0, tree.height}).high;
    const double width = std::sqrt(count);
    return {tree.ground,
            {tree.ground.y + 1, tree.ground.y + static_cast<int>(std::max(top, 1) * std::sqrt(width)) + 2},
            static_cast<float>((tree.radius + 0.5) * width),
            tree.rule->shape == recipe::TreeShape::cone,
            tree.rule->leaves};
}

/// A tree of some size, somewhere near the middle of a column.
FarTree random_tree(const TreeRule& rule, BlockPos middle, int stride, std::uint64_t hash) {
    const auto pick = [&](recipe::Range range) {
        hash = scramble(hash);
        return range.low + static_cast<int>(to_unit(hash) * (range.high - range.low + 1));
    };
    const recipe::Range aside{-stride / 2, stride / 2 - 1};
    const double count = static_cast<double>(stride * stride) / (rule.spacing * rule.spacing);
    return outline_of({&rule, middle + glm::ivec3{pick(aside), 0, pick(aside)}, pick(rule.height), pick(rule.radius)},
                      std::clamp(count, 1.0, 4.0));
}

Extent mark_of(const FarTree& tree) {
    return {tree.crown.high - 3, tree.crown.high - 2};
}

}  // namespace

bool FarForest::has_models_at(int level) const {
    const auto has_model = [](const FormulaTerrain::Trees& trees) { return trees.rule.stamp != nullptr; };
    return level <= last_level_with_trees && std::ranges::any_of(compiled_.trees, has_model);
}

void FarForest::spread(int level, const PointSampler::Numbers& heights, std::span<FarSurface> surfaces) {
    const bool has_crowns = level <= last_level_with_crowns;
    const bool has_canopy = level >= last_level_with_crowns;
    LayerMask is_dry;
    for (int i = 0; i < std::ssize(surfaces); ++i) {
        is_dry.rows[i / chunk_size] |= static_cast<RowMask>(!surfaces[i].is_wet) << i % chunk_size;
    }
    for (std::size_t index = 0; level > last_level_with_trees && index < compiled_.trees.size() && is_dry.any();
         ++index) {
        const TreeRule& rule = compiled_.trees[index].rule;
        const double hidden = share_hidden_by(rule);
        const double share =
            !has_canopy && hidden > 0 ? std::pow(static_cast<double>(1 << level) / rule.spacing, 2) : hidden;
        (is_dry & points_.where(compiled_.trees[index].output, heights)).for_each([&](int i) {
            FarSurface& surface = surfaces[i];
            const std::uint64_t hash = hash_of(index, surface.place.x, surface.place.z);
            if (surface.canopy != 0 || surface.tree || !grows_on(rule, surface.block) || to_unit(hash) >= share) {
                return;
            }
            if (has_crowns) {
                surface.tree = random_tree(rule, surface.place, 1 << level, hash);
            } else {
                surface.canopy = static_cast<int>(mean_of(rule.height)) + 1;
            }
            surface.block = has_canopy ? rule.leaves : surface.block;
        });
    }
}

void FarForest::plant(const Tree& tree, FarColumns& columns) {
    if (tree.rule->stamp) {
        draw_model(tree, columns);
    } else if (columns.tile().level == 1) {
        draw(tree, columns);
    } else if (tree.rule->shape != recipe::TreeShape::column &&
               FarColumns::has(cell_under(columns.tile(), tree.ground))) {
        add(outline_of(tree));
    }
}

std::vector<FarTree> FarForest::take_standing(FarColumns& columns) {
    const auto column_of = [&](const FarTree& tree) -> Column& {
        return columns.at(cell_under(columns.tile(), tree.ground));
    };
    std::erase_if(trees_, [&](const FarTree& tree) {
        return block_at_height(column_of(tree), mark_of(tree).low) != tree.leaves;
    });
    for (const FarTree& tree : trees_) {
        insert_span(column_of(tree), {mark_of(tree), blocks::air});
    }
    return std::exchange(trees_, {});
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
                        plant(batch[i], columns);
                    }
                }
            }
        });
    std::erase_if(trees_, [&](const FarTree& tree) {
        Column& column = columns.at(cell_under(tile, tree.ground));
        const bool has_room = block_at_height(column, mark_of(tree).low) == blocks::air;
        insert_span(column, {has_room ? mark_of(tree) : Extent(), tree.leaves});
        return !has_room;
    });
}

}  // namespace fieldstone::terrain

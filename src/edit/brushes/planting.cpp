#include "edit/brushes/planting.h"

#include <fmt/format.h>

#include "base/box_geometry.h"
#include "base/hash.h"
#include "edit/brushes/trees.h"
#include "edit/import.h"
#include "terrain/ground.h"
#include "terrain/vegetation/tree.h"
#include "voxel/cell_masks.h"

namespace fieldstone::edit {
namespace {

using Growth = BrushSettings::Growth;

terrain::TreeRule rule_for(Growth growth, std::uint64_t hash) {
    using enum recipe::TreeShape;
    const auto rule = [](recipe::TreeShape shape, const char* trunk, const char* leaves, recipe::Range height,
                         recipe::Range radius) {
        return terrain::TreeRule{{shape, Block::named(trunk), Block::named(leaves), height, radius}};
    };
    constexpr std::array mixed{Growth::oak, Growth::oak, Growth::birch, Growth::pine};
    switch (growth == Growth::forest ? mixed.at(hash % mixed.size()) : growth) {
        case Growth::birch: return rule(round, "birch_log", "birch_leaves", {7, 10}, {2, 2});
        case Growth::pine: return rule(cone, "pine_log", "pine_leaves", {8, 15}, {3, 4});
        case Growth::cherry: return rule(round, "log", "blossom", {5, 6}, {3, 4});
        case Growth::acacia: return rule(umbrella, "log", "birch_leaves", {5, 7}, {3, 5});
        case Growth::palm: return rule(palm, "log", "leaves", {6, 8}, {4, 4});
        default: return rule(round, "log", "leaves", {5, 9}, {3, 4});
    }
}

int pick_from(recipe::Range range, std::uint64_t hash) {
    return range.low + static_cast<int>(hash % static_cast<std::uint64_t>(range.high - range.low + 1));
}

std::uint64_t site_hash(BlockPos top) {
    return hash_of(0x706c616e74, top.x, top.z);
}

}  // namespace

PlantBrush::PlantBrush(BrushSettings settings, const StrokeContext& context) : settings_(std::move(settings)) {
    if (settings_.growth == Growth::clipboard) {
        model_ = context.clipboard();
        if (const glm::ivec3 size = dimensions_of(model_->box);
            std::max({size.x, size.y, size.z}) > longest_model_side) {
            throw Error(fmt::format("the clipboard is too large to plant: the limit is {} blocks on each side",
                                    longest_model_side));
        }
    }
}

int PlantBrush::reach() const {
    const glm::ivec3 size = model_ ? dimensions_of(model_->box) : glm::ivec3(tree_reach);
    return std::max({size.x, size.y, size.z});
}

int PlantBrush::spacing() const {
    return model_ ? std::max(dimensions_of(model_->box).x, dimensions_of(model_->box).z) + 1 : 4;
}

/// A brush that is narrower than what it plants puts one at its centre.
void PlantBrush::apply(const Dab& dab, const PatternSampler& pattern) {
    Canvas& canvas = dab.canvas();
    const bool is_single = 2 * dab.radius() < (settings_.growth == Growth::pattern ? 1 : spacing());
    dab.for_each_top([&](BlockPos top, glm::ivec2 offset) {
        const BlockPos foot = top + normal_of(Face::pos_y);
        const bool is_chosen = is_single ? offset == glm::ivec2() : is_site(top);
        if (!is_chosen || (canvas.at(foot) != blocks::air && !canvas.at(foot).is_plant())) {
            return;
        }
        if (settings_.growth == Growth::pattern) {
            if (canvas.at(top) == canvas.before(top)) {  // or else it would pile cubes on its own
                canvas.set(foot, pattern.at(foot));
            }
        } else if (has_room(top)) {
            planted_.insert({top.x, 0, top.z});
            model_ ? plant_model(canvas, top) : plant_tree(canvas, top);
        }
    });
}

/// Trees and models have one possible site in each square of a grid, away from two of its sides.
bool PlantBrush::is_site(BlockPos top) const {
    const double density = settings_.strength / static_cast<double>(BrushSettings::most_strength);
    if (settings_.growth == Growth::pattern) {
        return to_unit(site_hash(top)) < density * density;
    }
    constexpr int jitter = 3;
    const int side = spacing() + jitter - 1;
    const std::uint64_t hash = site_hash({floor_divide(top.x, side), 0, floor_divide(top.z, side)});
    return floor_modulo(top.x, side) == pick_from({0, jitter - 1}, hash) &&
           floor_modulo(top.z, side) == pick_from({0, jitter - 1}, hash >> 8) && to_unit(hash) < density;
}

bool PlantBrush::has_room(BlockPos top) const {
    const int gap = spacing() - 1;
    for (int x = top.x - gap; x <= top.x + gap; ++x) {
        const auto next = planted_.lower_bound({x, 0, top.z - gap});
        if (next != planted_.end() && next->x == x && next->z <= top.z + gap) {
            return false;
        }
    }
    return true;
}

void PlantBrush::plant_tree(Canvas& canvas, BlockPos top) const {
    const std::uint64_t hash = site_hash(top);
    const terrain::TreeRule rule = rule_for(settings_.growth, hash);
    const terrain::Tree tree{&rule, top, pick_from(rule.height, hash >> 8), pick_from(rule.radius, hash >> 16), hash};
    const int out = terrain::reach_out(rule);
    const Box box{top + glm::ivec3(-out, 1, -out), top + glm::ivec3(out, terrain::reach_up(rule), out)};
    if (!in_world(box.min) || !in_world(box.max)) {
        return;
    }
    Stacks(box).for_each_chunk([&](ChunkPos position) {
        ChunkMask open = open_cells(*canvas.chunk_at(position));
        terrain::draw_trees({&tree, 1}, position, open, canvas.changes_of(position));
    });
    for (BlockPos cell = top; ++cell.y <= top.y + tree.height;) {  // through the crowns of its neighbours
        canvas.set(cell, canvas.at(cell).kind() == Block::Kind::foliage ? rule.trunk : canvas.at(cell));
    }
}

void PlantBrush::plant_model(Canvas& canvas, BlockPos top) const {
    Import model = *model_;
    const auto turns = static_cast<int>(site_hash(top) % 4);
    const glm::ivec3 size = dimensions_of(turned_in_place(model.box, turns));
    model.placing = {.at = top + glm::ivec3(-size.x / 2, 1, -size.z / 2), .quarter_turns = turns, .skips_air = true};
    const Brush brush = stroke_of(model).make_brush();
    ChunkBuilder cells;
    Stacks(placed_box(model)).for_each_chunk([&](ChunkPos position) {
        cells.reset(as_generated);
        brush(position, cells);
        const ChunkMask open = open_cells(*looks_of(canvas.chunk_at(position)));
        copy_cells(canvas.changes_of(position), in_both(store::written_cells(cells.draft()), open), cells.draft());
    });
}

}  // namespace fieldstone::edit

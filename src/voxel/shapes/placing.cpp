#include "voxel/shapes/placing.h"

#include <string>

#include "base/coordinates.h"
#include "base/text.h"
#include "voxel/breaking.h"
#include "voxel/shapes/joining.h"
#include "voxel/shapes/placed_state.h"
#include "voxel/shapes/shaped_blocks.h"

namespace fieldstone::shapes {
namespace {

/// Cells that are unknown or beyond the world's edge count as full.
Block block_or_stone(const BlockView& view, BlockPos cell) {
    return in_world(cell) ? view.block_at(cell).value_or(blocks::stone) : blocks::stone;
}

Block with_water_of(Block present, Block block) {
    return block.is_shaped() ? block.with("waterlogged", present.has_water() ? "true" : "false") : block;
}

/// What a block becomes when the held block goes into its cell too: two slabs make a cube, layers pile up, and water
/// flows around a shape. `face` is the face by which the held block comes, if the block itself was hit.
std::optional<Block> merged_with(Block present, Block held, std::optional<Face> face) {
    if (held.is_liquid() && present.is_shaped() && !present.has_water()) {
        return present.with("waterlogged", "true");
    }
    if (!held.is_shaped() || !are_of_a_kind(present, held)) {
        return std::nullopt;
    }
    if (const std::optional<Face> side = side_of_slab(present); side && (!face || face == opposite(*side))) {
        return present.material();
    }
    const std::string more = std::to_string(parse_whole_number(present.property("layers")).value_or(0) + 1);
    if (can_have(present, "layers", more) && (!face || face == Face::pos_y)) {
        return present.with("layers", more);
    }
    return std::nullopt;
}

/// The block that completes a door or a bed, and its cell.
std::optional<PlacedBlock> second_piece(const PlacedBlock& piece) {
    const auto& [cell, block] = piece;
    if (can_have(block, "half", "lower") && can_have(block, "half", "upper")) {
        const bool is_lower = block.property("half") == "lower";
        return {{cell + normal_of(face_on(1, is_lower)), block.with("half", is_lower ? "upper" : "lower")}};
    }
    if (can_have(block, "part", "foot") && can_have(block, "part", "head") && can_have(block, "facing", "north")) {
        const bool is_foot = block.property("part") == "foot";
        return {{cell + facing_step(block, is_foot ? 0 : 2), block.with("part", is_foot ? "head" : "foot")}};
    }
    return std::nullopt;
}

/// The neighbour that a chest of the type `left` or `right` would make a pair with, if it has the type `other_type`.
std::optional<PlacedBlock> chest_beside(const BlockView& view, const PlacedBlock& chest, std::string_view type,
                                        std::string_view other_type) {
    const auto& [cell, block] = chest;
    if (!can_have(block, "type", "single") || !can_have(block, "type", "left") || !can_have(block, "facing", "north")) {
        return std::nullopt;
    }
    const BlockPos next = cell + facing_step(block, type == "left" ? 1 : -1);
    const Block other = block_or_stone(view, next);
    const bool is_match = are_of_a_kind(other, block) && other.property("facing") == block.property("facing") &&
                          other.property("type") == other_type;
    return is_match ? std::optional(PlacedBlock{next, other}) : std::nullopt;
}

std::string_view other_hand(std::string_view hand) {
    return hand == "left" ? "right" : "left";
}

/// A block that has a free cell, with the other cell that it changes, if any.
std::vector<PlacedBlock> with_partner(const BlockView& view, const PlacedBlock& own) {
    if (const std::optional<PlacedBlock> second = second_piece(own)) {
        const Block present = block_or_stone(view, second->position);
        return present.is_solid() ? std::vector<PlacedBlock>()
                                  : std::vector{own, {second->position, with_water_of(present, second->block)}};
    }
    for (const std::string_view type : {"left", "right"}) {
        if (const std::optional<PlacedBlock> other = chest_beside(view, own, type, "single")) {
            return {{own.position, own.block.with("type", type)},
                    {other->position, other->block.with("type", other_hand(type))}};
        }
    }
    return {own};
}

}  // namespace

std::vector<PlacedBlock> changes_by_placing(const BlockView& view, Block held, const Aim& aim) {
    const Block hit = block_or_stone(view, aim.cell);
    if (const std::optional<Block> merged = merged_with(hit, held, aim.face)) {
        return {{aim.cell, *merged}};
    }
    const BlockPos cell = hit.is_plant() ? aim.cell : aim.cell + normal_of(aim.face);
    const Block present = block_or_stone(view, cell);
    if (const std::optional<Block> merged = merged_with(present, held, std::nullopt)) {
        return {{cell, *merged}};
    }
    if (present.is_solid() || present == held) {
        return {};
    }
    // A block takes a plant's place as if the ground under the plant had been hit.
    const Aim on_ground{cell + normal_of(Face::neg_y), Face::pos_y, {aim.point.x, 1, aim.point.z}, aim.view};
    const std::optional<Block> block = placed_state(view, held, hit.is_plant() ? on_ground : aim, cell);
    return block ? with_partner(view, {cell, joined(view, cell, with_water_of(present, *block))})
                 : std::vector<PlacedBlock>();
}

std::vector<PlacedBlock> changes_by_breaking(const BlockView& view, BlockPos cell) {
    const PlacedBlock broken{cell, block_or_stone(view, cell)};
    std::vector<PlacedBlock> changes{{cell, left_by_breaking(view, cell)}};
    if (const std::optional<PlacedBlock> second = second_piece(broken)) {
        const Block present = block_or_stone(view, second->position);
        const auto agree_in = [&](const char* name) { return present.property(name) == second->block.property(name); };
        if (are_of_a_kind(present, broken.block) && agree_in("half") && agree_in("part") && agree_in("facing")) {
            changes.push_back({second->position, left_by_breaking(view, second->position)});
        }
    }
    if (const std::string_view type = broken.block.property("type"); type == "left" || type == "right") {
        if (const std::optional<PlacedBlock> other = chest_beside(view, broken, type, other_hand(type))) {
            changes.push_back({other->position, other->block.with("type", "single")});
        }
    }
    if (const BlockPos above = cell + normal_of(Face::pos_y); block_or_stone(view, above).is_plant()) {
        changes.push_back({above, blocks::air});
    }
    return changes;
}

Block in_default_state(Block block) {
    return block.is_shaped() ? shaped(block.material(), *shape_of(block)) : block.material();
}

}  // namespace fieldstone::shapes

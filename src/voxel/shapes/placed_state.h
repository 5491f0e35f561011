#pragma once

#include "voxel/shapes/placing.h"

namespace fieldstone::shapes {

/// The state in which a block goes into a cell: its facing, half, hinge, axis and so on. Nothing if it needs a wall and
/// the cell has none.
[[nodiscard]] std::optional<Block> placed_state(const BlockView& view, Block held, const Aim& aim, BlockPos cell);

/// Whether a block is shaped, and its shape has a property with that value.
[[nodiscard]] bool can_have(Block block, std::string_view property, std::string_view value);

/// The step in the direction of a block's `facing`, after some quarter turns clockwise; zero if it has no facing.
[[nodiscard]] glm::ivec3 facing_step(Block block, int turns = 0);

/// If a block fills just half of its cell, as a slab does, the side of the cell that it lies on.
[[nodiscard]] std::optional<Face> side_of_slab(Block block);

/// Whether two blocks differ only in their state.
[[nodiscard]] inline bool are_of_a_kind(Block a, Block b) {
    return a.material() == b.material() && a.shape() == b.shape();
}

}  // namespace fieldstone::shapes

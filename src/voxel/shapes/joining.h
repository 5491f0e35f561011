#pragma once

// How stairs, fences, walls, panes and rails follow their neighbours. The rules are Minecraft's, but simpler for rails.

#include "voxel/shapes/shaped_blocks.h"

namespace fieldstone::shapes {

[[nodiscard]] inline Joins joins_of(Block block) {
    return block.is_shaped() ? parts_of(block).shape->joins : Joins::nothing;
}

/// Whether `joined` can change a block. Fences and walls join a gate, which itself stays as it is.
[[nodiscard]] inline bool follows_neighbours(Block block) {
    return joins_of(block) != Joins::nothing && joins_of(block) != Joins::gate;
}

/// Whether any of the properties that `joined` sets differs from its default.
[[nodiscard]] bool has_joints(Block block);

/// A block with the joints of another of its shape, and open if that one is.
[[nodiscard]] Block with_joints_of(Block other, Block block);

/// The state that a block takes among the neighbours of a position. A cell that the view does not know counts as air.
[[nodiscard]] Block joined(const BlockView& view, BlockPos position, Block block);

}  // namespace fieldstone::shapes

#pragma once

// What the building tools take for the ground, and for things that stand on it.

#include "fieldstone/block.h"

namespace fieldstone::terrain {

/// Whether a block is an upright log or a cactus.
[[nodiscard]] bool is_trunk(Block block);

/// Whether a block is a solid cube that is no part of a tree, or a path.
[[nodiscard]] bool is_ground(Block block);

/// Whether a block is one that landscapes are made of, such as dirt or sand.
[[nodiscard]] bool is_landscape(Block block);

/// Whether a block is a plant, or lies on the ground as a layer of snow does.
[[nodiscard]] bool is_ground_cover(Block block);

/// Whether a block belongs on top of the ground rather than in it, as a flower or a fence does.
[[nodiscard]] inline bool stands_on_ground(Block block) {
    return block.is_plant() || (block.is_shaped() && !is_ground(block));
}

}  // namespace fieldstone::terrain

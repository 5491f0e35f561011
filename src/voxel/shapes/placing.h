#pragma once

// What a player's click does to the cells. The rules follow a shape's properties and form, so they hold for custom
// shapes too. docs/building-in-game.md lists them.

#include <vector>

#include "fieldstone/edit.h"

namespace fieldstone::shapes {

/// Where a player points.
struct Aim {
    BlockPos cell;
    Face face = Face::pos_y;
    glm::dvec3 point{};  ///< from the cell's lowest corner
    glm::dvec3 view{};   ///< the direction in which the player looks, of any length
};

/// The cells to write when a block is placed, its own cell first. There are none if it has no room there, or no wall to
/// hang on.
[[nodiscard]] std::vector<PlacedBlock> changes_by_placing(const BlockView& view, Block held, const Aim& aim);

/// The cells to write when a block is broken, its own cell first.
[[nodiscard]] std::vector<PlacedBlock> changes_by_breaking(const BlockView& view, BlockPos cell);

/// A block's material and shape, with the defaults for all properties.
[[nodiscard]] Block in_default_state(Block block);

}  // namespace fieldstone::shapes

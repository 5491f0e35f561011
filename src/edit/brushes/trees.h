#pragma once

// Whole trees on a canvas.

#include "edit/brushes/canvas.h"

namespace fieldstone::edit {

/// How far beside and above its foot a tree is looked for.
inline constexpr int tree_reach = 6;
inline constexpr int tree_height = 40;

/// Takes away any tree or cactus that stands on a block of ground, with the leaves that no other trunk is nearer to.
/// Returns its blocks. A log with no leaves on it is a post, and stays.
std::vector<PlacedBlock> take_tree(Canvas& canvas, BlockPos top);

/// Puts such blocks back, higher or lower, where there is room.
void put_tree(Canvas& canvas, std::span<const PlacedBlock> tree, int higher_by);

}  // namespace fieldstone::edit

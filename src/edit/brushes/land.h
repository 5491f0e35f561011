#pragma once

// The surface of the ground on a canvas: finding it, moving it, and what stands on it. A *top* is the highest block of
// ground in a column.

#include "edit/brushes/canvas.h"

namespace fieldstone::edit {

/// How far beside and above its foot a tree is looked for.
inline constexpr int tree_reach = 6;
inline constexpr int tree_height = 40;

/// The first ground in a column from `start` down to `lowest`; nothing if there is none, or if `start` is ground.
[[nodiscard]] std::optional<BlockPos> top_below(Canvas& canvas, BlockPos start, int lowest);

/// Moves a top up or down with the layer under it. Plants and the like go with it, a trunk grows down to it, and water
/// stays over it.
void move_top(Canvas& canvas, BlockPos top, int height);

/// Fills a cell with a liquid or whatever stands in for one. Grass under water turns to sand.
void submerge(Canvas& canvas, BlockPos cell, Block block);

/// Lets water run into the cells of a box that the canvas has dug out beside it, and on through all such cells.
void let_water_in(Canvas& canvas, const Box& box);

/// Takes away any trunk that stands on a top, and the leaves that no other trunk is nearer to.
void fell_tree(Canvas& canvas, BlockPos top);

/// Puts a block in the place of a top, and takes away any plant there. A flower, a fence or the like goes on it
/// instead.
void cover_top(Canvas& canvas, BlockPos top, Block block);

}  // namespace fieldstone::edit

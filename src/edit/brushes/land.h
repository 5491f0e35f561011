#pragma once

// The surface of the ground on a canvas: moving it, covering it and flooding it. A *top* is the highest block of
// ground in a column.

#include "edit/brushes/canvas.h"

namespace fieldstone::edit {

/// The height nearest to `wanted` that a top can move to. It sinks only through ground, so never into a cave or a lake.
[[nodiscard]] int reachable_height(Canvas& canvas, BlockPos top, int wanted);

/// Moves a top to such a height, with the layer under it. Plants and the like go with it, and water stays over it.
void move_top(Canvas& canvas, BlockPos top, int height);

/// Fills a cell with a liquid or whatever stands in for one. A shaped block there stays, in water, and grass under
/// water turns to sand.
void submerge(Canvas& canvas, BlockPos cell, Block block);

/// Lets water run into the cells of a box that the canvas has dug out beside it, and on through all such cells.
void let_water_in(Canvas& canvas, const Box& box);

/// Puts a block in the place of a top, and takes away any plant there. A flower, a fence or the like goes on it
/// instead.
void cover_top(Canvas& canvas, BlockPos top, Block block);

}  // namespace fieldstone::edit

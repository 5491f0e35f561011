#pragma once

#include <vector>

#include "exchange/smooth/shape.h"
#include "exchange/smooth/smooth_grid.h"

namespace fieldstone::exchange {

/// For each segment, the part of the way at which it leaves the shape or the box, by a number of bisections. It is near
/// 0 for a segment that is nowhere inside, and near 1 for one that is inside throughout.
[[nodiscard]] std::vector<double> bisect(Shape& shape, const SmoothGrid& grid, std::span<const Segment> segments,
                                         int steps);

/// Where the surface crosses some segments.
[[nodiscard]] std::vector<Crossing> cross_segments(Shape& shape, const SmoothGrid& grid, std::vector<Segment> segments);

/// Where the surface crosses some edges of the lattice. Crossings keep the grid's margin from the ends of their edges,
/// so that no two fall together.
[[nodiscard]] std::vector<Crossing> cross_edges(Shape& shape, const SmoothGrid& grid, std::span<const Segment> edges);

}  // namespace fieldstone::exchange

#pragma once

// Simplifying the triangles of a closed manifold that lie wholly in one cell of a grid. The new triangles stay in the
// cell, so they can only meet triangles that reach into it, and no other cell changes those.

#include "exchange/print/submesh.h"

namespace fieldstone::exchange {

struct CellGoal {
    double most_error = 0;
    double share_to_remove = 0;      ///< the most, of each connected patch
    std::size_t most_to_remove = 0;  ///< of the whole cell
    double least_height = 0;         ///< of a new triangle
};

struct SimplifiedCell {
    std::vector<CornerIds> triangles;
    std::size_t withheld = 0;  ///< how many triangles meshoptimizer was asked to remove, and did not offer to
    std::size_t asked = 0;     ///< how many it was asked to remove
};

/// Returns what replaces the first `movable` triangles of `cell`, whose others are all that reach into the cell. The
/// solid stays closed and manifold, keeps its topology, and gets no triangle that is a sliver, flipped or crossed.
[[nodiscard]] SimplifiedCell simplify_cell(const Submesh& cell, std::size_t movable, const CellGoal& goal);

}  // namespace fieldstone::exchange

#pragma once

// Collapsing the cheapest edge of a solid again and again. The cost is a quadric error that is taken from the mesh as
// it is by then, after Lindstrom and Turk, "Fast and Memory Efficient Polygonal Simplification". A collapse that would
// spoil the solid is passed over, and holds up no other.

#include <functional>

#include "exchange/print/submesh.h"

namespace fieldstone::exchange {

struct CollapseGoal {
    std::size_t triangles = 0;
    double least_height = 0;  ///< of a new triangle
};

/// Returns the triangles that are left, which are more than the goal if no edge can collapse. The vertices that
/// `is_pinned` marks, by their numbers in the whole mesh, stay. `report` is told the count now and then.
[[nodiscard]] std::vector<CornerIds> collapse_cheapest_edges(const Submesh& mesh, const std::vector<bool>& is_pinned,
                                                             const CollapseGoal& goal,
                                                             const std::function<void(std::size_t)>& report);

}  // namespace fieldstone::exchange

#pragma once

#include <span>
#include <vector>

#include "formula/drainage/node_grid.h"

namespace fieldstone::formula {

/// Where the water of each member of a grid goes.
struct Routing {
    /// The members that are not the open sea, each after its receiver.
    std::vector<int> order;

    /// The next node downstream. It is the node itself in the sea, and where a river has no sea to reach.
    std::vector<int> receivers;

    /// The height of the water: that of the bed, or of the outlet of the hollow that a node lies in.
    std::vector<float> levels;
};

/// The members that lie in open sea: in water that reaches the border, or covers at least `least_nodes`.
/// Smaller seas drain to those, as lakes do.
[[nodiscard]] std::vector<int> find_open_sea(const NodeGrid& grid, std::size_t least_nodes);

/// Routes water from every member to the `outlets`, over the lowest pass and otherwise down the steepest slope.
/// Land with no way to an outlet drains to its lowest node, where water stands up to `pond_depth` deep.
[[nodiscard]] Routing route_water(const NodeGrid& grid, std::span<const float> beds, std::span<const int> outlets,
                                  float pond_depth);

}  // namespace fieldstone::formula

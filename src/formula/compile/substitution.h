#pragma once

// The functions that look at a value somewhere else. Each copies the part of the graph that the value is made of, so
// folding, hoisting and bounds apply to the copy too.

#include "formula/compile/call.h"

namespace fieldstone::formula {

/// The operation of a node that is no source and no lattice, on other operands.
[[nodiscard]] NodeId with_operands(Graph& graph, NodeId id, const std::array<NodeId, 3>& operands);

/// at(value, x, y, z)
[[nodiscard]] Value value_at(const Call& call);

/// slope(value)
[[nodiscard]] Value slope_of(const Call& call);

/// How steeply a value rises along one of the formula's axes, from its values at a distance to either side.
[[nodiscard]] Number slope_along(const Call& call, Number value, std::size_t axis, double distance);

}  // namespace fieldstone::formula

#pragma once

#include "formula/compile/graph.h"

namespace fieldstone::formula {

/// Copies a node so that each `hash` of a value that varies within a block sees that value at the block's centre. The
/// copy has the same values at the centres, and is not dust between them.
[[nodiscard]] NodeId with_hashes_of_blocks(Graph& graph, NodeId root);

}  // namespace fieldstone::formula

#include "formula/compile/block_hashes.h"

#include "formula/compile/substitution.h"

namespace fieldstone::formula {
namespace {

/// What becomes of a node.
struct BlockwiseNode {
    NodeId copy = 0;
    NodeId at_centre = 0;
    bool is_stepped = false;  ///< whether the copy is constant but for steps
};

BlockwiseNode blockwise(Graph& graph, NodeId id, const std::unordered_map<NodeId, BlockwiseNode>& done) {
    const Node node = graph[id];  // a copy, as the graph grows
    if (node.op == Op::constant) {
        return {id, id, true};
    }
    if (node.op == Op::lattice) {  // it samples its formula at whole coordinates
        return {id, id, false};
    }
    if (node.arity == 0) {
        return {id, graph.operation(Op::add, {graph.operation(Op::floor, {id}), graph.constant(0.5)}), false};
    }
    std::array<NodeId, 3> copies{};
    std::array<NodeId, 3> at_centres{};
    bool are_stepped = true;
    for (std::size_t i = 0; i < copies.size(); ++i) {
        const BlockwiseNode& operand = done.at(node.operands[i]);
        copies[i] = node.op == Op::hash && !operand.is_stepped ? operand.at_centre : operand.copy;
        at_centres[i] = operand.at_centre;
        are_stepped = are_stepped && operand.is_stepped;
    }
    return {with_operands(graph, id, copies), with_operands(graph, id, at_centres),
            are_stepped || node.op == Op::hash || node.op == Op::floor || is_comparison(node.op)};
}

}  // namespace

NodeId with_hashes_of_blocks(Graph& graph, NodeId root) {
    std::unordered_map<NodeId, BlockwiseNode> done;
    graph.visit_operands_first(
        root, [&](NodeId id) { return done.contains(id); },
        [&](NodeId id) { done.emplace(id, blockwise(graph, id, done)); });
    return done.at(root).copy;
}

}  // namespace fieldstone::formula

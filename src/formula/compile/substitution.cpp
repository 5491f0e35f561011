#include "formula/compile/substitution.h"

#include <fmt/format.h>

namespace fieldstone::formula {
namespace {

/// Copies nodes with other nodes in the place of x, y and z.
class Substitution {
public:
    Substitution(const Call& call, const std::array<NodeId, 3>& place) : call_(call), graph_(call.graph()) {
        for (std::size_t axis = 0; axis < place.size(); ++axis) {
            const NodeId original = call.context().axes.nodes[axis];
            copies_[original] = place[axis];
            if (original != place[axis]) {
                changed_ |= graph_[original].inputs;
            }
            place_inputs_ |= graph_[place[axis]].inputs;
        }
    }

    [[nodiscard]] NodeId copy_of(NodeId root) {
        if (graph_[root].varies_with(input::depth)) {
            call_.fail(0, fmt::format("{} cannot tell the depth at another place", call_.name()));
        }
        const auto is_done = [&](NodeId id) { return !graph_[id].varies_with(changed_) || copies_.contains(id); };
        graph_.visit_operands_first(root, is_done, [&](NodeId id) { copies_[id] = copied(id); });
        return replaced(root);
    }

private:
    [[nodiscard]] NodeId replaced(NodeId id) const { return graph_[id].varies_with(changed_) ? copies_.at(id) : id; }

    [[nodiscard]] NodeId copied(NodeId id) {
        const Node node = graph_[id];  // a copy, as the graph grows
        call_.spend(std::max<int>(node.noise.octaves, 1));
        if (node.op == Op::lattice && (place_inputs_ & (input::depth | input::lattice)) != 0) {
            call_.fail(0, "this has a lattice in it, so the place cannot use depth or another lattice");
        }
        const NodeId a = replaced(node.operands[0]);
        return node.op == Op::lattice
                   ? graph_.lattice(a, node.constant)
                   : with_operands(graph_, id, {a, replaced(node.operands[1]), replaced(node.operands[2])});
    }

    const Call& call_;
    Graph& graph_;
    Inputs changed_ = 0;
    Inputs place_inputs_ = 0;
    std::unordered_map<NodeId, NodeId> copies_;
};

}  // namespace

NodeId with_operands(Graph& graph, NodeId id, const std::array<NodeId, 3>& operands) {
    const Node node = graph[id];  // a copy, as the graph grows
    const auto [a, b, c] = operands;
    if (node.op == Op::part) {
        return graph.part(a, static_cast<int>(node.constant));
    }
    if (node.op == Op::drain) {
        return graph.drain(static_cast<std::size_t>(node.constant), operands);
    }
    if (node.op == Op::image) {
        return graph.image(PictureRef(graph.pictures().at(static_cast<std::size_t>(node.constant))), a, b);
    }
    switch (node.arity) {
        case 1: return graph.operation(node.op, {a});
        case 2: return graph.operation(node.op, {a, b}, node.noise);
        default: return graph.operation(node.op, {a, b, c}, node.noise);
    }
}

Value value_at(const Call& call) {
    Value value = call.value(0);
    if (value.type == Value::Type::text || value.type == Value::Type::choice) {
        return value;
    }
    Substitution substitution(call, {call.number(1), call.number(2), call.number(3)});
    value.node = substitution.copy_of(value.node);
    for (NodeId& channel : value.channels) {
        channel = value.type == Value::Type::colour ? substitution.copy_of(channel) : channel;
    }
    return value;
}

Number slope_along(const Call& call, Number value, std::size_t axis, double distance) {
    const auto moved_by = [&](double way) {
        std::array<NodeId, 3> place = call.context().axes.nodes;
        place.at(axis) = (Number{call.graph(), place.at(axis)} + way).node;
        return Number{call.graph(), Substitution(call, place).copy_of(value.node)};
    };
    const Number ahead = moved_by(distance);
    return ahead.node == value.node ? value.constant(0) : (ahead - moved_by(-distance)) / (2 * distance);
}

/// The length of the gradient, from the values a block to either side.
Value slope_of(const Call& call) {
    const Number value{call.graph(), call.number(0)};
    NodeId sum = call.graph().constant(0);
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const Number rise = slope_along(call, value, axis, call.context().axes.block);
        sum = (Number{call.graph(), sum} + rise * rise).node;
    }
    return {.node = call.graph().operation(Op::sqrt, {sum})};
}

}  // namespace fieldstone::formula

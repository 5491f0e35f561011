#include "formula/compile/surface_sides.h"

#include <algorithm>
#include <cmath>

#include "base/hash.h"
#include "formula/kernels/kernels.h"

namespace fieldstone::formula {
namespace {

constexpr double far_away = 1e8;

/// Nothing changes along the axis of a pipe. So many such directions do not count against the outside.
constexpr int most_along_surface = 6;

/// If a node is `a * y + b` of the world's height, the sign of `a`; otherwise 0.
int rise_of(const Graph& graph, NodeId id) {
    for (int sign = 1;;) {
        const Node& node = graph[id];
        if (node.op == Op::y) {
            return sign;
        }
        const bool is_scaling = node.op == Op::multiply || node.op == Op::divide;
        if (node.inputs != input::y || (!is_scaling && node.op != Op::add && node.op != Op::subtract)) {
            return 0;
        }
        const std::optional<double> first = graph.value_of(node.operands[0]);
        const std::optional<double> constant = first ? first : graph.value_of(node.operands[1]);
        if (!constant || (first && node.op == Op::divide)) {
            return 0;
        }
        sign *= (is_scaling && *constant < 0) || (first && node.op == Op::subtract) ? -1 : 1;
        id = node.operands[first ? 1 : 0];
    }
}

/// One coordinate of a direction. The first 26 lead along the axes and the diagonals, and the rest are scattered.
double direction_along(Op axis, int direction) {
    constexpr int regular = 26;
    const int index = axis == Op::x ? 0 : axis == Op::y ? 1 : 2;
    const int digit = std::array{direction + 1, (direction + 1) / 3, (direction + 1) / 9}.at(index) % 3;
    return direction < regular ? std::array{0.0, 1.0, -1.0}.at(digit) : 2 * to_unit(hash_of(index, direction)) - 1;
}

bool is_wave(Op op) {
    return is_noise(op) || op == Op::sin || op == Op::cos || op == Op::modulo || op == Op::hash || op == Op::image ||
           op == Op::part;
}

}  // namespace

NodeId SurfaceSides::solid_side(Graph& graph, NodeId left, NodeId right) {
    const auto below = [&](NodeId lower, NodeId higher) { return graph.operation(Op::less, {lower, higher}); };

    // A graph has the ground below it.
    for (const auto& [height, other] : {std::pair(left, right), std::pair(right, left)}) {
        if (const int rise = graph[other].varies_with(input::y) ? 0 : rise_of(graph, height); rise != 0) {
            return rise > 0 ? below(height, other) : below(other, height);
        }
    }
    // Otherwise the side that varies is below the constant, or the left below the right, unless that is the outside.
    const auto [lower, higher] = graph.value_of(left) ? std::pair(right, left) : std::pair(left, right);
    return holds_far_away(graph, lower, higher) ? below(higher, lower) : below(lower, higher);
}

bool SurfaceSides::holds_far_away(const Graph& graph, NodeId lower, NodeId higher) {
    const Far& low = far_of(graph, lower);
    const Far& high = far_of(graph, higher);
    const auto margin = [&](int sample) { return high.values.at(sample) - low.values.at(sample); };
    bool holds_anywhere = false;
    int along_surface = 0;
    for (int direction = 0; direction < row_width; ++direction) {
        const double nearer = margin(direction);
        const double farther = margin(direction + row_width);
        const bool is_sure = (!low.is_wavy && !high.is_wavy) || farther >= 2 * nearer;
        const bool holds = nearer > 0 && farther > 0 && is_sure;
        const bool runs_along_surface = nearer == farther && nearer <= 0 && ++along_surface <= most_along_surface;
        if (!holds && !runs_along_surface && !std::isnan(nearer + farther)) {
            return false;
        }
        holds_anywhere = holds_anywhere || holds;
    }
    return holds_anywhere;
}

const SurfaceSides::Far& SurfaceSides::far_of(const Graph& graph, NodeId root) {
    graph.visit_operands_first(
        root, [&](NodeId id) { return far_.contains(id); }, [&](NodeId id) { far_[id] = computed(graph[id]); });
    return far_.at(root);
}

SurfaceSides::Far SurfaceSides::computed(const Node& node) const {
    Far result;
    if (node.op == Op::lattice) {
        return far_.at(node.operands[0]);
    }
    if (node.arity == 0) {
        const bool is_axis = node.op != Op::constant && node.op != Op::depth;
        for (int sample = 0; sample < 2 * row_width; ++sample) {
            const double direction = direction_along(node.op, sample % row_width);
            result.values.at(sample) = is_axis ? direction * far_away * (sample < row_width ? 1 : 10) : node.constant;
        }
        return result;
    }
    Operands operands;
    result.is_wavy = is_wave(node.op);
    for (std::size_t i = 0; i < operands.size(); ++i) {
        const Far& operand = far_.at(node.operands[i]);
        operands[i] = {operand.values.data(), row_width};
        result.is_wavy = result.is_wavy || operand.is_wavy;
    }
    static const Kernels& kernels = kernels_for("auto");
    if (is_noise(node.op)) {
        kernels.noise(node.op, node.noise, operands, result.values.data(), 2);
    } else if (node.op <= Op::hash) {  // pictures, gullies and valleys count as 0
        kernels.map(node.op, operands, result.values.data(), 2);
    }
    return result;
}

}  // namespace fieldstone::formula

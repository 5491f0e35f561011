#include "formula/compile/value_sets.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

namespace fieldstone::formula {
namespace {

/// A finer grid than this counts as none.
constexpr double finest_step = 0x1p-10;
constexpr double largest_step = 0x1p40;

double common_divisor(double a, double b) {
    a = std::abs(a);
    for (b = std::abs(b); b >= finest_step && a + b < largest_step;) {
        a = std::exchange(b, std::fmod(a, b));
    }
    return b == 0 ? a : b;
}

}  // namespace

bool ValueSets::is_stepped(const Graph& graph, NodeId node) {
    catch_up(graph);
    return values_[node].kind == Kind::stepped;
}

bool ValueSets::may_be_equal(const Graph& graph, NodeId a, NodeId b) {
    catch_up(graph);
    const auto [calmer, livelier] =
        std::minmax({values_[a], values_[b]}, [](const Values& p, const Values& q) { return p.kind < q.kind; });
    if (a == b || livelier.kind != Kind::measured || calmer.kind == Kind::flat_in_places) {
        return true;
    }
    if (!calmer.grid || !livelier.grid) {
        return calmer.kind == Kind::stepped && livelier.grid;
    }
    const std::optional<Grid> difference = combined(Op::subtract, *calmer.grid, *livelier.grid);
    return difference && !(std::abs(std::remainder(difference->offset, difference->step)) > 1e-9);
}

void ValueSets::catch_up(const Graph& graph) {
    while (values_.size() < graph.size()) {
        const Node& node = graph[static_cast<NodeId>(values_.size())];
        values_.push_back({kind_of(graph, node), grid_of(node)});
    }
}

ValueSets::Kind ValueSets::kind_of(const Graph& graph, const Node& node) const {
    if (node.op == Op::constant || node.op == Op::depth || node.op == Op::floor || is_comparison(node.op)) {
        return Kind::stepped;
    }
    if (node.arity == 0) {
        return node.op == Op::lattice ? std::max(values_[node.operands[0]].kind, Kind::flat_in_places) : Kind::measured;
    }
    Kind liveliest = Kind::stepped;
    bool may_flatten = is_choice(node.op) || node.op == Op::ease || node.op == Op::image || node.op == Op::cells ||
                       node.op == Op::part;
    for (const NodeId operand : std::span(node.operands).first(node.arity)) {
        liveliest = std::max(liveliest, values_[operand].kind);
        may_flatten = may_flatten ||
                      (node.op == Op::multiply && values_[operand].kind != Kind::measured && !graph.value_of(operand));
    }
    return may_flatten ? std::min(liveliest, Kind::flat_in_places) : liveliest;
}

std::optional<ValueSets::Grid> ValueSets::combined(Op op, Grid a, Grid b) {
    Grid result;
    switch (op) {
        case Op::add: result = {common_divisor(a.step, b.step), a.offset + b.offset}; break;
        case Op::subtract: result = {common_divisor(a.step, b.step), a.offset - b.offset}; break;
        case Op::multiply:
            result = {common_divisor(common_divisor(a.step * b.offset, b.step * a.offset), a.step * b.step),
                      a.offset * b.offset};
            break;
        case Op::divide: result = {b.step == 0 ? std::abs(a.step / b.offset) : 0, a.offset / b.offset}; break;
        case Op::modulo: result = {b.step == 0 ? common_divisor(a.step, b.offset) : 0, a.offset}; break;
        case Op::abs: result = {common_divisor(a.step, 2 * a.offset), a.offset}; break;
        default: break;
    }
    return result.step >= finest_step && result.step < largest_step ? std::optional(result) : std::nullopt;
}

std::optional<ValueSets::Grid> ValueSets::grid_of(const Node& node) const {
    switch (node.op) {
        case Op::constant: return Grid{0, node.constant};
        case Op::x:
        case Op::y:
        case Op::z: return Grid{1, 0.5};
        case Op::depth:
        case Op::floor: return Grid{1, 0};
        default: {
            const std::optional<Grid>& a = values_[node.operands[0]].grid;
            const std::optional<Grid>& b = values_[node.operands[1]].grid;
            return a && b ? combined(node.op, *a, *b) : std::nullopt;
        }
    }
}

}  // namespace fieldstone::formula

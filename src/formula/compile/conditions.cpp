#include "formula/compile/conditions.h"

#include <algorithm>

#include "base/text.h"
#include "formula/compile/colours.h"

namespace fieldstone::formula {
namespace {

Value truth(NodeId node) {
    return {.type = Value::Type::truth, .node = node};
}

/// Whether a choice equals a quoted text, which must be one of its choices. Other operands give nothing.
std::optional<bool> matches_choice(const Call& call) {
    const int text = call.value(0).type == Value::Type::text ? 0 : 1;
    const Value& choice = call.value(1 - text);
    if (choice.type != Value::Type::choice || call.value(text).type != Value::Type::text) {
        return std::nullopt;
    }
    if (std::ranges::count(choice.choices, call.value(text).text) == 0) {
        call.fail(text, unknown_word("choice", call.value(text).text, choice.choices));
    }
    return choice.text == call.value(text).text;
}

/// Whether both sides are things that are counted or chosen, between which there is no surface.
bool compares_counts(const Call& call) {
    const auto is_count = [&](int side) {
        const Value& value = call.value(side);
        return value.type != Value::Type::number || call.context().value_sets.is_stepped(call.graph(), value.node);
    };
    const auto is_remainder = [&](int side) {
        return call.graph()[call.value(side).node].op == Op::modulo &&
               call.graph().value_of(call.value(1 - side).node) == 0.0;
    };
    return (is_count(0) && is_count(1)) || is_remainder(0) || is_remainder(1);
}

}  // namespace

Value ordering(const Call& call) {
    const Op op = call.name().ends_with('=') ? Op::less_equal : Op::less;
    const int lower = call.name().starts_with('<') ? 0 : 1;
    return truth(call.graph().operation(op, {call.number(lower), call.number(1 - lower)}));
}

Value equality(const Call& call) {
    Graph& graph = call.graph();
    const bool wants_equal = call.name() == "==";
    if (const std::optional<bool> matches = matches_choice(call)) {
        return truth(graph.constant(*matches == wants_equal ? 1 : 0));
    }
    const bool are_truths = call.value(0).type == Value::Type::truth && call.value(1).type == Value::Type::truth;
    const NodeId a = are_truths ? call.value(0).node : call.number(0);
    const NodeId b = are_truths ? call.value(1).node : call.number(1);
    if (!call.is_version_1() && !call.context().value_sets.may_be_equal(graph, a, b)) {
        call.fail(
            "these are never exactly equal at a block's centre. For a surface, write = as the whole formula; otherwise "
            "compare with <, or round first, as in floor(x) == 3");
    }
    if (wants_equal) {
        return truth(graph.operation(Op::equal, {a, b}));
    }
    // != is not the negation of ==: every comparison with NaN is false.
    return truth(graph.operation(Op::max, {graph.operation(Op::less, {a, b}), graph.operation(Op::less, {b, a})}));
}

Value single_equals(const Call& call) {
    if (call.is_version_1()) {
        const NodeId below = call.graph().operation(Op::less, {call.number(0), call.number(1)});
        return truth(call.context().surfaces.emplace_back(below));
    }
    if (compares_counts(call)) {
        call.fail(
            "a single = is for the equation of a surface; write == to test whether these are equal, or < for less");
    }
    if (call.name() != equation) {
        call.fail(
            "a single = can only be the whole formula of a surface; here, write == for equal, or < for inside or "
            "below");
    }
    const NodeId side = call.context().surface_sides.solid_side(call.graph(), call.number(0), call.number(1));
    return truth(call.context().surfaces.emplace_back(side));
}

Value connective(const Call& call) {
    return truth(
        call.graph().operation(call.name() == "and" ? Op::min : Op::max, {call.condition(0), call.condition(1)}));
}

Value negation(const Call& call) {
    return truth(call.graph().operation(Op::subtract, {call.graph().constant(1), call.condition(0)}));
}

Value conditional(const Call& call) {
    if (call.count() % 2 == 0) {
        call.fail("if needs a last value for when no condition holds: if(condition, then, otherwise)");
    }
    if (is_colour(call.value(1))) {
        return choose_colour(call);
    }
    const int last = call.count() - 1;
    const bool of_truths = call.value(1).type == Value::Type::truth;
    const auto branch = [&](int i) {
        if (of_truths && call.value(i).type != Value::Type::truth) {
            call.fail(i, "the values of an if must all be numbers, or all be true or false");
        }
        return of_truths ? call.value(i).node : call.number(i);
    };
    NodeId result = branch(last);
    for (int i = last - 2; i >= 0; i -= 2) {
        result = call.graph().operation(Op::select, {call.condition(i), branch(i + 1), result});
    }
    return {.type = of_truths ? Value::Type::truth : Value::Type::number, .node = result};
}

}  // namespace fieldstone::formula

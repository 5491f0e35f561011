// The order of the arithmetic decides the last bit of a result, so it must never change.

#include "formula/compile/shaping.h"

#include <cmath>

#include <fmt/format.h>

#include "formula/compile/elementary.h"

namespace fieldstone::formula::shaping {
namespace {

/// A point of a spline takes as many nodes as this many of the longer functions.
constexpr int operations_for_point = 3;

constexpr double usual_sharpness = 0.75;

/// A point that a spline passes through.
struct Knot {
    double place;
    Number value;
};

std::vector<Knot> knots_of(const Call& call) {
    if (call.count() % 2 == 0) {
        call.fail(call.count() - 1, "this point of spline has no value; write spline(t, t0, v0, t1, v1, ...)");
    }
    std::vector<Knot> knots;
    for (int i = 1; i < call.count(); i += 2) {
        const std::optional<double> place = call.graph().value_of(call.number(i));
        if (!place) {
            call.fail(i, "the places t0, t1, ... of spline must be the same everywhere: numbers or parameters");
        }
        if (!std::isfinite(*place)) {
            call.fail(i, fmt::format("the places t0, t1, ... of spline must be finite numbers, not {}", *place));
        }
        if (!knots.empty() && *place <= knots.back().place) {
            call.fail(i, fmt::format("the places t0, t1, ... of spline must rise, but {} follows {}", *place,
                                     knots.back().place));
        }
        knots.push_back({*place, {call.graph(), call.number(i + 1)}});
    }
    return knots;
}

/// The slope of the parabola through three knots, limited as Steffen does ("A simple method for monotonic interpolation
/// in one dimension", 1990), so it is zero at a peak or a dip. His limit is twice the lesser of the two mean slopes.
/// This one is 1.5 times, which keeps the control points of each piece in order.
Number slope_at(const Knot& before, const Knot& knot, const Knot& after) {
    const double left_width = knot.place - before.place;
    const double right_width = after.place - knot.place;
    const Number left = (knot.value - before.value) / left_width;
    const Number right = (after.value - knot.value) / right_width;
    const Number parabola = (left * right_width + right * left_width) / (left_width + right_width);
    const Number zero = left.constant(0);
    return elementary::clamp(parabola, (left.with(Op::max, right) * 1.5).with(Op::min, zero),
                             (left.with(Op::min, right) * 1.5).with(Op::max, zero));
}

/// The cubic between two knots, as the sum of the steps between its Bezier control points. All three steps go the same
/// way and each has a rising weight, so interval arithmetic finds the cubic's exact range.
Number piece(Number t, const Knot& from, const Knot& to, Number first_slope, Number last_slope) {
    const double width = to.place - from.place;
    const Number along = elementary::saturate((t - from.place) / width);
    const Number left = 1 - along;
    const Number first_step = first_slope * (width / 3);
    const Number last_step = last_slope * (width / 3);
    const auto weighted = [&](Number step, Number weight) {
        return t.graph.value_of(step.node) == 0.0 ? step : step * weight;
    };
    const Number sum = from.value + weighted(first_step, 1 - left * left * left) +
                       weighted(to.value - from.value - first_step - last_step, along.with(Op::ease)) +
                       weighted(last_step, along * along * along);
    return elementary::clamp(sum, from.value.with(Op::min, to.value), from.value.with(Op::max, to.value));
}

}  // namespace

Value spline(const Call& call) {
    Graph& graph = call.graph();
    const Number t{graph, call.number(0)};
    const std::vector<Knot> knots = knots_of(call);
    call.spend(operations_for_point * static_cast<int>(knots.size()));

    const auto slope = [&](std::size_t i) {
        return i == 0 || i + 1 == knots.size() ? t.constant(0) : slope_at(knots[i - 1], knots[i], knots[i + 1]);
    };
    NodeId result = knots[0].value.node;
    for (std::size_t i = 0; i < knots.size(); ++i) {
        const Number is_reached = t.constant(knots[i].place).with(Op::less_equal, t);
        const Number onwards =
            i + 1 == knots.size() ? knots[i].value : piece(t, knots[i], knots[i + 1], slope(i), slope(i + 1));
        result = graph.operation(Op::select, {is_reached.node, onwards.node, result});
    }
    return {.node = result};
}

/// Up to a sharpness of a half, the height turns into stairs whose risers fill the steps. Then the risers narrow.
Value terrace(const Call& call) {
    Graph& graph = call.graph();
    const Number height{graph, call.number(0)};
    const Number step{graph, call.number(1)};
    const Number sharpness =
        elementary::saturate({graph, call.count() > 2 ? call.number(2) : graph.constant(usual_sharpness)});
    call.spend(2);

    const Number steps = height / step;
    const Number below = steps.with(Op::floor);
    const Number riser = elementary::clamp((1 - sharpness) * 2, step.constant(1e-9), step.constant(1));
    const Number climbed = below + ((steps - below - 0.5) / riser + 0.5).with(Op::ease);
    // The stairs never leave these limits, but their bounds would.
    const Number stairs = elementary::clamp(climbed, steps - 0.5, steps + 0.5) * step;
    const Number share = (sharpness * 2).with(Op::min, step.constant(1));
    const Number terraced = graph.value_of(share.node) == 1.0 ? stairs : height * (1 - share) + stairs * share;
    return {.node = step.constant(0).if_below(step, terraced, height).node};
}

Number remap(Number a, Number from_low, Number from_high, Number to_low, Number to_high) {
    return elementary::mix(to_low, to_high, (a - from_low) / (from_high - from_low));
}

}  // namespace fieldstone::formula::shaping

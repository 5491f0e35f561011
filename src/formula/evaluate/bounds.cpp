// Rounding is monotonic, so for + - * / and sqrt the kernel's own operation on the ends of a range gives an exact
// bound. The other functions are bounded with the C library's and padded.

#include "formula/evaluate/bounds.h"

#include <algorithm>
#include <numbers>

#include "formula/kernels/river_sheet.h"

namespace fieldstone::formula {
namespace {

constexpr double huge = 1e290;

double magnitude(Interval a) {
    return std::max(std::abs(a.low), std::abs(a.high));
}

/// The bounds of a function that is monotonic in each argument.
template <typename Function>
Interval over_corners(Interval a, Interval b, Function function) {
    const auto [low_with_low, low_with_high] = std::pair(function(a.low, b.low), function(a.low, b.high));
    const auto [high_with_low, high_with_high] = std::pair(function(a.high, b.low), function(a.high, b.high));
    return Interval::between(std::min(std::min(low_with_low, low_with_high), std::min(high_with_low, high_with_high)),
                             std::max(std::max(low_with_low, low_with_high), std::max(high_with_low, high_with_high)));
}

Interval hull(Interval a, Interval b) {
    return {std::min(a.low, b.low), std::max(a.high, b.high), a.maybe_nan || b.maybe_nan};
}

Interval negated(Interval a) {
    return {-a.high, -a.low, a.maybe_nan};
}

Interval truth(bool can_hold, bool must_hold) {
    return Interval::between(must_hold ? 1 : 0, can_hold ? 1 : 0);
}

/// The bounds of `min`, whose result is `b` where `a` is NaN.
Interval minimum(Interval a, Interval b) {
    return {std::min(a.low, b.low), a.maybe_nan ? b.high : std::min(a.high, b.high), b.maybe_nan};
}

Interval absolute(Interval a) {
    return Interval::between(std::max({a.low, -a.high, 0.0}), magnitude(a));
}

Interval eased(Interval a) {
    const auto ease = [](double t) { return t * t * (3 - 2 * t); };
    const double low = a.maybe_nan ? 0 : std::clamp(a.low, 0.0, 1.0);
    const double high = std::clamp(a.high, 0.0, 1.0);
    if (low == high) {
        return Interval::exactly(ease(low));
    }
    const Interval range = padded(Interval::between(ease(low), ease(high)));
    return Interval::between(std::max(range.low, 0.0), range.high);
}

/// The bounds of a sine or a cosine, whose slope is at most 1.
Interval wave(Op op, Interval angle) {
    if (magnitude(angle) > 1e10) {
        return magnitude(angle) > huge ? Interval::unknown() : Interval::between(-1, 1);
    }
    const double middle = (angle.low + angle.high) / 2;
    const double value = op == Op::sin ? std::sin(middle) : std::cos(middle);
    const double reach = (angle.high - angle.low) / 2 + 1e-5;
    return Interval::between(std::max(value - reach, -1.0), std::min(value + reach, 1.0));
}

Interval power(Interval base, Interval exponent) {
    if (!(base.low > 0 || (base.low == 0 && exponent.low > 0))) {
        return Interval::unknown();
    }
    const Interval range = over_corners(base, exponent, [](double a, double b) { return std::pow(std::abs(a), b); });
    return range.high > huge || magnitude(exponent) > 1e6 ? Interval::unknown() : padded(range);
}

/// The bounds of `atan2`, which has its extremes at the corners unless the box meets the jump from pi to -pi.
Interval angle(Interval rise, Interval run) {
    if (run.low <= 0 && rise.low <= 0 && rise.high >= 0) {
        return padded(Interval::between(rise.low == 0 ? 0 : -std::numbers::pi, std::numbers::pi));
    }
    return padded(over_corners(rise, run, [](double a, double b) { return std::atan2(a, b); }));
}

Interval noise_range(Op op, Noise noise, double largest_argument) {
    if (largest_argument > huge) {
        return Interval::unknown();
    }
    const double amplitudes = 2 - 2.0 / (1 << noise.octaves);
    return op == Op::fbm ? Interval::between(-amplitudes, amplitudes) : Interval::between(0, 1.001);
}

/// The bounds of the operations whose operands must be finite for anything to be known.
[[gnu::always_inline]] inline Interval bounds_of_finite(const Instruction& instruction, const Interval& a,
                                                        const Interval& b, const Interval& c) {
    const bool can_divide = b.low > 0 || b.high < 0;
    switch (instruction.op) {
        case Op::add: return Interval::between(a.low + b.low, a.high + b.high);
        case Op::subtract: return Interval::between(a.low - b.high, a.high - b.low);
        case Op::multiply:
            return instruction.operands[0] == instruction.operands[1]
                       ? over_corners(absolute(a), absolute(a), std::multiplies())
                       : over_corners(a, b, std::multiplies());
        case Op::divide: return can_divide ? over_corners(a, b, std::divides()) : Interval::unknown();
        case Op::modulo: return can_divide ? hull(b, Interval::exactly(0)) : Interval::unknown();
        case Op::power: return power(a, b);
        case Op::abs: return absolute(a);
        case Op::floor: return Interval::between(std::floor(a.low), std::floor(a.high));
        case Op::sqrt: return a.low >= 0 ? Interval::between(std::sqrt(a.low), std::sqrt(a.high)) : Interval::unknown();
        case Op::exp: return padded(Interval::between(std::exp(a.low), std::exp(a.high)));
        case Op::log:
            return a.low > 0 ? padded(Interval::between(std::log(a.low), std::log(a.high))) : Interval::unknown();
        case Op::sin:
        case Op::cos: return wave(instruction.op, a);
        case Op::atan2: return angle(a, b);
        case Op::hash: return Interval::between(0, 1);
        default:
            return noise_range(instruction.op, instruction.noise, std::max({magnitude(a), magnitude(b), magnitude(c)}));
    }
}

[[gnu::always_inline]] inline Interval bounds_of(const Instruction& instruction, std::span<const Interval> ranges) {
    const Interval& a = ranges[instruction.operands[0]];
    const Interval& b = ranges[instruction.operands[1]];
    const Interval& c = ranges[instruction.operands[2]];
    const bool are_numbers = !a.maybe_nan && !b.maybe_nan;
    switch (instruction.op) {
        case Op::spread: return a;
        case Op::min: return minimum(a, b);
        case Op::max: return negated(minimum(negated(a), negated(b)));
        case Op::less: return truth(a.low < b.high, are_numbers && a.high < b.low);
        case Op::less_equal: return truth(a.low <= b.high, are_numbers && a.high <= b.low);
        case Op::equal:
            return truth(a.low <= b.high && b.low <= a.high, are_numbers && a.high <= b.low && b.high <= a.low);
        case Op::ease: return eased(a);
        case Op::select: {
            const std::optional<Slot> chosen = settled_operand(instruction, ranges);
            return chosen ? ranges[*chosen] : hull(b, c);
        }
        default:
            return a.is_finite() && b.is_finite() && c.is_finite() ? bounds_of_finite(instruction, a, b, c)
                                                                   : Interval::unknown();
    }
}

}  // namespace

// An interval that is copied whole just after its fields were stored stalls the processor, so operands are read in
// place, and the result is stored field by field.
void find_bounds(const Instruction& instruction, std::span<const Interval> ranges, Interval& result) {
    const auto [low, high, maybe_nan] = bounds_of(instruction, ranges);
    result.low = low;
    result.high = high;
    result.maybe_nan = maybe_nan;
}

std::optional<Slot> settled_operand(const Instruction& instruction, std::span<const Interval> ranges) {
    const auto [first, second, third] = instruction.operands;
    if (instruction.op == Op::select && ranges[first].is_one_value()) {
        return ranges[first].low == 0 ? third : second;
    }
    const bool is_min = instruction.op == Op::min;
    if ((!is_min && instruction.op != Op::max) || ranges[first].maybe_nan || ranges[second].maybe_nan) {
        return std::nullopt;
    }
    if (ranges[first].high <= ranges[second].low) {
        return is_min ? first : second;
    }
    if (ranges[second].high <= ranges[first].low) {
        return is_min ? second : first;
    }
    return std::nullopt;
}

Interval bounds_of_part(Op op, int part) {
    if (op == Op::gullies && part != gully_part::steepness) {
        return part == gully_part::wear ? Interval::between(0, 1)
                                        : Interval::between(-strongest_erosion / 2, strongest_erosion / 2);
    }
    if (op == Op::drain && part == drain_part::water_distance) {
        return Interval::between(0, farthest_water);
    }
    return Interval::between(op == Op::drain && part == drain_part::change ? -huge : 0, huge);
}

Interval padded(Interval range) {
    if (!range.is_finite() || magnitude(range) > huge) {
        return Interval::unknown();
    }
    const double margin = magnitude(range) * 1e-9 + 1e-290;
    return Interval::between(range.low - margin, range.high + margin);
}

}  // namespace fieldstone::formula

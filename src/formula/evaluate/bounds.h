#pragma once

// Interval arithmetic. A bound may be too wide but never too narrow, rounding included, since bounds skip work.

#include <optional>

#include "formula/compile/tape.h"
#include "formula/kernels/interval.h"

namespace fieldstone::formula {

/// Finds the range of an instruction that has operands, given the ranges of all results before it.
void find_bounds(const Instruction& instruction, std::span<const Interval> ranges, Interval& result);

/// The operand that a `min`, `max` or `select` is certain to return, if the ranges settle it.
[[nodiscard]] std::optional<Slot> settled_operand(const Instruction& instruction, std::span<const Interval> ranges);

/// The range with room for the error of a few roundings.
[[nodiscard]] Interval padded(Interval range);

/// The bounds of a part of the bundle that an operation gives, whatever its operands are.
[[nodiscard]] Interval bounds_of_part(Op op, int part);

}  // namespace fieldstone::formula

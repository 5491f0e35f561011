#pragma once

// Functions that reshape a height or a noise. They are made of the operations of op.h.

#include "formula/compile/call.h"

namespace fieldstone::formula::shaping {

/// `spline(t, t0, v0, t1, v1, ...)`
[[nodiscard]] Value spline(const Call& call);

/// `terrace(height, step[, sharpness])`
[[nodiscard]] Value terrace(const Call& call);

[[nodiscard]] Number remap(Number a, Number from_low, Number from_high, Number to_low, Number to_high);

}  // namespace fieldstone::formula::shaping

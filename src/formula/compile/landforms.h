#pragma once

// The functions that turn a height into land: `drain` and `erode`, and those that ask about their results.

#include "formula/compile/call.h"

namespace fieldstone::formula::landforms {

[[nodiscard]] Value drain(const Call& call);
[[nodiscard]] Value water_level(const Call& call);
[[nodiscard]] Value river_distance(const Call& call);
[[nodiscard]] Value river_flow(const Call& call);

[[nodiscard]] Value erode(const Call& call);
[[nodiscard]] Value wear(const Call& call);
[[nodiscard]] Value steepness(const Call& call);

}  // namespace fieldstone::formula::landforms

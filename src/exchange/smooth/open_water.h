#pragma once

#include "exchange/smooth/shape.h"
#include "exchange/surface/surface.h"

namespace fieldstone::exchange {

/// The water's part of a surface around ground and water together. A triangle that spans the shore is laid flat, so
/// that the water goes on a little under the ground.
[[nodiscard]] Patch open_water_of(const Patch& both, Shape& both_shape, Shape& ground);

}  // namespace fieldstone::exchange

#pragma once

#include "exchange/smooth/shape.h"
#include "exchange/smooth/wall.h"

namespace fieldstone::exchange {

// The arguments must outlive these shapes.

/// The sheet, or the hollowed ground with its drains.
[[nodiscard]] std::unique_ptr<Shape> make_walled_shape(const Wall& wall, Shape& ground);

/// What hollowing takes out of the ground.
[[nodiscard]] std::unique_ptr<Shape> make_cavity_shape(const Wall& wall);

}  // namespace fieldstone::exchange

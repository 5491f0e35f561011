#pragma once

// The strokes of shapes that fit a box, before any pattern or mask.

#include "edit/stroke.h"

namespace fieldstone::edit {

// Each throws `Error` at once for a shape that is too large or leaves the world.
[[nodiscard]] Stroke stroke_of(const Solid& solid);
[[nodiscard]] Stroke stroke_of(const Sphere& sphere);

}  // namespace fieldstone::edit

#pragma once

#include "edit/stroke.h"

namespace fieldstone::edit {

/// The stroke of a roof, with its pattern and before its mask. Throws `Error` at once for one that is too large or
/// leaves the world, and for a material that has no stairs.
[[nodiscard]] Stroke stroke_of(const Roof& roof);

}  // namespace fieldstone::edit

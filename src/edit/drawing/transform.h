#pragma once

#include "edit/drawing/stroke_context.h"
#include "edit/stroke.h"

namespace fieldstone::edit {

/// Moves, turns, mirrors or stacks the blocks of a box. Throws `Error` at once if the result is too large or leaves the
/// world.
[[nodiscard]] Stroke stroke_of(const Transform& transform, const StrokeContext& context);

}  // namespace fieldstone::edit

#pragma once

#include "edit/drawing/stroke_context.h"
#include "edit/stroke.h"

namespace fieldstone::edit {

/// Throws `Error` at once for a path that is too long, or whose mask has a fault.
[[nodiscard]] Stroke stroke_of(const Path& path, const StrokeContext& context);

}  // namespace fieldstone::edit

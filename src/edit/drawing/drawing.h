#pragma once

#include "edit/drawing/stroke_context.h"
#include "edit/stroke.h"

namespace fieldstone::edit {

/// An operation as a stroke, with its pattern and its mask.
struct Drawing {
    std::string_view label;  ///< its name in the answer and in the history
    Stroke stroke;
};

/// Nothing for an operation that is more than a stroke, or none, such as `Import` or `Undo`. Throws `Error` for one
/// that is too large or leaves the world, or whose formula has a fault.
[[nodiscard]] std::optional<Drawing> drawing_of(const Operation& operation, const StrokeContext& context);

}  // namespace fieldstone::edit

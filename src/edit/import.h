#pragma once

#include "edit/stroke.h"
#include "formats/model.h"

namespace fieldstone::edit {

/// The command that places a model at the origin, and leaves the world as it is where the model has air.
[[nodiscard]] Import import_of(const formats::Model& model, int threads);

/// Where the model's box lands. Throws `Error` for one that is too large or leaves the world.
[[nodiscard]] Box placed_box(const Import& import);

/// Throws as `placed_box` does. Its brush throws `Error` for a chunk that is damaged.
[[nodiscard]] Stroke stroke_of(const Import& import);

}  // namespace fieldstone::edit

#pragma once

#include "light/column_tops.h"
#include "support/random.h"

namespace fieldstone::testing {

/// Boxes and specks of blocks of every kind, over a ground of one.
[[nodiscard]] ChunkRef random_chunk(Random& random);

/// The tops of some chunks around the origin, as if nothing were above them but for a few random roofs.
[[nodiscard]] light::Skyline random_skyline(const Neighbourhood& chunks, Random& random);

}  // namespace fieldstone::testing

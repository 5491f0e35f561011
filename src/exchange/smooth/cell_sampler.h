#pragma once

#include "exchange/smooth/sampled_cell.h"
#include "exchange/smooth/shape.h"

namespace fieldstone::exchange {

/// The cells from `first` to `last` through which a shape's surface passes, cut off at the box. The lattice is sampled
/// wherever the shape's bounds leave room for a surface, so nothing thicker than its step is missed.
[[nodiscard]] std::vector<SampledCell> sample_cells(Shape& shape, const SmoothGrid& grid, glm::ivec3 first,
                                                    glm::ivec3 last);

}  // namespace fieldstone::exchange

#pragma once

#include "terrain/formulas/point_sampler.h"
#include "voxel/far_columns.h"

namespace fieldstone::terrain {

/// Gives the rough ground that shows, in cliffs, undersides and quarries, the block that the recipe has at the true
/// surface nearby. `for_solid` is what the sampler needs to hoist for `solid` alone.
void paint_walls(const FormulaTerrain& compiled, const formula::Hoisting& for_solid, PointSampler& points,
                 FarColumns& columns);

}  // namespace fieldstone::terrain

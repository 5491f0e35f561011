#pragma once

#include "voxel/far_columns.h"

namespace fieldstone::terrain {

/// Hides the sides of water that truly lies between banks, as that of `drain` does. Wide columns miss narrow banks and
/// round low ones down. So a shore that is up to `slack` too low is raised, and above a lower one the water's bed is.
void hold_water(FarColumns& columns, int slack);

}  // namespace fieldstone::terrain

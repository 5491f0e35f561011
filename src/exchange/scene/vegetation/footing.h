#pragma once

#include "exchange/scene/vegetation/vegetation_survey.h"

namespace fieldstone::exchange {

/// Sets the lift of each tree and plant that stands on the recipe's own ground, so that it meets the smooth surface:
/// a plant at its middle, and a tree at the lowest corner of its trunk, but at most one block down.
void stand_on_smooth_ground(const ExportJob& job, Vegetation& vegetation);

}  // namespace fieldstone::exchange

#pragma once

#include "formula/drainage/drainage_settings.h"
#include "formula/drainage/routing.h"

namespace fieldstone::formula {

/// A grid's land once its rivers have cut into it.
struct IncisedLand {
    Routing routing;
    std::vector<float> beds;
    std::vector<float> catchments;  ///< in cells
};

/// The steepest side that a river gives its valley. Land that was steeper before stays so.
inline constexpr float talus_slope = 0.63f;

[[nodiscard]] IncisedLand incise(const NodeGrid& grid, const DrainageSettings& settings);

}  // namespace fieldstone::formula

#pragma once

#include <optional>

#include "terrain/height_sampler.h"

namespace fieldstone::world {

/// How far below dry ground its water lies, where no shore is near.
inline constexpr float far_from_water = 16;

/// A level for every cell of a grid, so that the shore is where the interpolated level meets the interpolated ground.
/// Under a dry cell it carries on the water next to it, or else the `sea`.
[[nodiscard]] terrain::Heights water_levels(const terrain::Heights& ground, const terrain::Heights& water, float stride,
                                            std::optional<float> sea);

}  // namespace fieldstone::world

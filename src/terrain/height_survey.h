#pragma once

#include <optional>
#include <string>

#include "terrain/height_sampler.h"

namespace fieldstone::terrain {

/// What the surface is like around a place. Heights count from `HeightPlan::base`.
struct HeightSurvey {
    /// How far to each side the survey looks.
    static constexpr int reach = 2048;

    /// A circle around all the land.
    struct Island {
        glm::dvec2 centre{};
        double radius = 0;
    };

    std::string fault;             ///< why there is no surface to show; empty if there is one
    float lowest = 0;              ///< the lowest height of the ground
    float highest = 0;             ///< the highest height of ground and water
    float median = 0;              ///< the median height of ground and water
    float upland = 0;              ///< all but a twentieth of the surface is below this
    float nearby = 0;              ///< the surface at the place, or the nearest to it
    std::optional<float> sea;      ///< the level of the lowest water, leaving out small pits
    std::optional<Island> island;  ///< the land, if there is only water or void further out
    std::optional<float> bottom;   ///< the lowest point of the underside, if all the ground has void beneath it
};

/// Samples a few grids of different strides around the x and z of `place`.
[[nodiscard]] HeightSurvey survey_heights(const HeightPlan& plan, glm::dvec2 place);

}  // namespace fieldstone::terrain

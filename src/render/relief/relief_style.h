#pragma once

#include <algorithm>

#include <glm/vec3.hpp>

#include "terrain/height_survey.h"

namespace fieldstone::render {

/// The y at which each band gives way to the next.
struct ReliefLines {
    double water = 0;
    double rock = 0;
    double snow = 0;

    /// Lines that suit a surveyed world. The water line is its sea level, or below all its ground.
    [[nodiscard]] static ReliefLines suiting(const terrain::HeightSurvey& survey, int base) {
        constexpr double least_span = 48;  // so that a plain has no snow
        const double lowland = base + double{std::max(survey.median, survey.sea.value_or(survey.median))};
        const double span = std::max(base + double{survey.highest} - lowland, least_span);
        return {base + double{survey.sea.value_or(survey.lowest - 2)}, lowland + 0.38 * span, lowland + 0.56 * span};
    }

    friend bool operator==(const ReliefLines&, const ReliefLines&) = default;
};

/// How the relief is coloured. The whole style reaches the shaders as uniforms, so a change costs nothing.
struct ReliefStyle {
    ReliefLines lines;
    glm::vec3 water{0.09f, 0.36f, 0.58f};
    glm::vec3 sand{0.87f, 0.8f, 0.6f};
    glm::vec3 grass{0.38f, 0.57f, 0.25f};
    glm::vec3 rock{0.53f, 0.51f, 0.47f};
    glm::vec3 snow{0.9f, 0.92f, 0.96f};
    bool is_painted = true;  ///< the ground has the recipe's paint and snow line; otherwise it has bands
    bool is_blended = true;  ///< otherwise the bands follow height alone, with hard edges
    bool shows_trees = true;
};

}  // namespace fieldstone::render

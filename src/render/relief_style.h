#pragma once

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
        const double shore = base + double{survey.sea.value_or(survey.lowest)};
        const double span = std::max(base + double{survey.highest} - shore, least_span);
        return {survey.sea ? shore : shore - 2, shore + 0.42 * span, shore + 0.62 * span};
    }

    friend bool operator==(const ReliefLines&, const ReliefLines&) = default;
};

/// How the relief is coloured. All of it reaches the shaders as uniforms, so a change costs nothing.
struct ReliefStyle {
    ReliefLines lines;
    glm::vec3 water{0.09f, 0.36f, 0.58f};
    glm::vec3 sand{0.87f, 0.8f, 0.6f};
    glm::vec3 grass{0.4f, 0.6f, 0.24f};
    glm::vec3 rock{0.54f, 0.5f, 0.46f};
    glm::vec3 snow{0.96f, 0.97f, 0.99f};
    bool is_blended = true;  ///< otherwise the bands follow height alone, with hard edges
    bool shows_trees = true;
};

}  // namespace fieldstone::render

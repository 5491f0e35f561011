#include "sandbox/hearing/ambience_survey.h"

#include <algorithm>
#include <cmath>
#include <span>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace fieldstone::sandbox {
namespace {

constexpr double columns_per_second = 128;
constexpr double most_columns_in_frame = 16;

// These lengths are in blocks.
constexpr double survey_radius = 20;
constexpr double shelter_radius = 2.5;
constexpr int highest_roof = 64;
constexpr int thin_roof = 2;
constexpr int soundproof_roof = 12;
constexpr int highest_crown = 14;
constexpr int deepest_ground = 20;

/// The birds wake at dawn and fall silent at dusk, and few sing in winter or in the rain.
double birdsong_at(const Sky& sky, const Moment& moment) {
    const double daylight = glm::smoothstep(5.0, 6.5, moment.hours) - glm::smoothstep(17.5, 19.0, moment.hours);
    return (sky.has_sun ? daylight : 1) * (moment.season == Season::winter ? 0.3 : 1) *
           (1 - 0.85 * moment.weather.rain);
}

/// Adds up like sources, and where they lie.
struct Chorus {
    double total = 0;
    glm::dvec3 towards{};

    void add(double weight, glm::dvec3 offset) {
        total += weight;
        towards += weight * offset / std::max(glm::length(offset), shelter_radius);
    }

    /// The gain nears `most` as the total passes `enough`. Sources on all sides leave a direction that points up.
    [[nodiscard]] sound::LoopLevel level(double enough, double most) const {
        return {most * std::tanh(total / enough), towards / std::max(total, 1e-9) + glm::dvec3(0, 0.8, 0)};
    }
};

}  // namespace

/// The columns lie on a spiral, closer together near the listener.
AmbienceSurvey::AmbienceSurvey() {
    constexpr double golden_angle_degrees = 137.508;
    double place = 0;
    for (Column& column : columns_) {
        const double radius = survey_radius * place / static_cast<double>(columns_.size());
        column.offset = radius * Look{golden_angle_degrees * place, 0}.direction();
        place += 1;
    }
}

void AmbienceSurvey::advance(const BlockView& blocks, glm::dvec3 ear, double seconds) {
    height_ = ear.y;
    due_ = std::min(due_ + seconds * columns_per_second, most_columns_in_frame);
    while (due_ >= 1) {
        columns_[next_].findings = look_at(blocks, ear, columns_[next_].offset);
        next_ = (next_ + 1) % columns_.size();
        due_ -= 1;
    }
}

/// The look down ends at the ground, so a lake in a cave below is not heard.
AmbienceSurvey::Findings AmbienceSurvey::look_at(const BlockView& blocks, glm::dvec3 ear, glm::dvec3 offset) {
    const BlockPos start = block_containing(ear + offset);
    const int top = glm::length(offset) < shelter_radius ? highest_roof : highest_crown;
    Findings found;
    for (int y = top; y >= -deepest_ground; --y) {
        const Block block = blocks.block_at(start + glm::ivec3(0, y, 0)).value_or(blocks::air);
        const bool is_foliage = block.kind() == Block::Kind::foliage;
        const bool is_barrier = block.is_solid() && !is_foliage;
        found.has_leaves = found.has_leaves || (is_foliage && y <= highest_crown);
        if (y > 0) {
            found.cover += is_barrier ? 1 : 0;
        } else if (block.has_water() || is_barrier) {
            found.depth = -y;
            found.water_gain = block.has_water() ? sound::gain_at(glm::length(offset + glm::dvec3(0, y, 0))) : 0;
            return found;
        }
    }
    found.depth = blocks.block_at(start) ? deepest_ground : 0;  // land that is still loading is no precipice
    return found;
}

double AmbienceSurvey::openness() const {
    double near = 0;
    double covered = 0;
    for (const Column& column : columns_) {
        if (glm::length(column.offset) < shelter_radius) {
            near += 1;
            covered += column.findings.cover > 0 ? 1 : 0;
        }
    }
    return 1 - glm::smoothstep(0.25, 0.8, covered / near);
}

double AmbienceSurvey::thinness_of_roof() const {
    double near = 0;
    double total = 0;
    for (const Column& column : columns_) {
        if (glm::length(column.offset) < shelter_radius) {
            near += 1;
            total += 1 - glm::smoothstep<double>(thin_roof, soundproof_roof, column.findings.cover);
        }
    }
    return total / near;
}

AmbienceSurvey::Levels AmbienceSurvey::levels(const Sky& sky, const Moment& moment) const {
    Chorus water;
    Chorus trees;
    double mean_depth = 0;
    for (const auto& [offset, findings] : columns_) {
        water.add(findings.water_gain, offset);
        trees.add(findings.has_leaves ? 1 : 0, offset);
        mean_depth += findings.depth / static_cast<double>(columns_.size());
    }
    const double outdoors = sky.is_open ? openness() : 0;
    const double altitude = glm::smoothstep(20.0, 160.0, height_);
    const double exposure = 0.5 * glm::smoothstep(4.0, 18.0, mean_depth);

    Levels levels;
    levels[clip_of(sound::Ambience::wind)].gain = outdoors * std::min(altitude + exposure, 1.0);
    levels[clip_of(sound::Ambience::water)] = water.level(5, 0.5 + 0.5 * outdoors);
    levels[clip_of(sound::Ambience::birds)] = trees.level(6, outdoors * birdsong_at(sky, moment));
    if (sky.is_open) {
        levels[clip_of(sound::Ambience::rain)].gain = moment.weather.rain * outdoors;
        levels[clip_of(sound::Ambience::rain_on_roof)].gain = moment.weather.rain * (1 - outdoors) * thinness_of_roof();
    }
    return levels;
}

}  // namespace fieldstone::sandbox

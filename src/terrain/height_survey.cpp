#include "terrain/height_survey.h"

#include <algorithm>

#include <fmt/core.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace fieldstone::terrain {
namespace {

/// A column that has ground, water or both.
struct Sounding {
    glm::dvec2 place;
    float ground;
    float water;
    float underside;

    [[nodiscard]] bool is_land() const { return std::isnan(water); }
    [[nodiscard]] float surface() const { return is_land() ? ground : water; }
};

void sound(HeightSampler& sampler, glm::dvec2 centre, double stride, std::vector<Sounding>& soundings) {
    const HeightGrid grid{glm::floor(centre) + 0.5 - stride * HeightGrid::side / 2, stride};
    sampler.bind(grid);
    const Heights ground = sampler.ground();
    const Heights water = sampler.water(ground);
    const Heights underside = sampler.underside();
    for (int cell = 0; cell < formula::layer_cells; ++cell) {
        if (!std::isnan(ground[cell]) || !std::isnan(water[cell])) {
            soundings.push_back({grid.place_of(cell), ground[cell], water[cell], underside[cell]});
        }
    }
}

/// Whether the column is still filled where the search ends.
bool is_cut_off(float height) {
    return std::abs(height) > HeightPlan::reach - 1;
}

std::string fault_of(const HeightPlan& plan, std::span<const Sounding> soundings) {
    if (soundings.empty()) {
        return fmt::format("there is no ground or water within {} blocks", HeightSurvey::reach);
    }
    const auto is_roofed = [](const Sounding& sounding) { return is_cut_off(sounding.surface()); };
    if (std::ranges::count_if(soundings, is_roofed) * 4 > std::ssize(soundings)) {
        return fmt::format("it is still filled at y = {}, where the search begins", plan.base + HeightPlan::reach);
    }
    return {};
}

std::optional<HeightSurvey::Island> island_of(std::span<const Sounding> soundings, glm::dvec2 place) {
    glm::dvec2 low(std::numeric_limits<double>::infinity());
    glm::dvec2 high = -low;
    for (const Sounding& sounding : soundings) {
        low = sounding.is_land() ? glm::min(low, sounding.place) : low;
        high = sounding.is_land() ? glm::max(high, sounding.place) : high;
    }
    const glm::dvec2 furthest = glm::max(glm::abs(low - place), glm::abs(high - place));
    if (std::max(furthest.x, furthest.y) > 0.85 * HeightSurvey::reach) {
        return std::nullopt;
    }
    HeightSurvey::Island island{.centre = (low + high) / 2.0};
    for (const Sounding& sounding : soundings) {
        island.radius = std::max(island.radius, sounding.is_land() ? distance(sounding.place, island.centre) : 0);
    }
    return island;
}

void measure_heights(std::span<const Sounding> soundings, glm::dvec2 place, HeightSurvey& survey) {
    const auto away = [&](const Sounding& sounding) { return distance(sounding.place, place); };
    survey.nearby = survey.lowest = survey.highest = std::ranges::min(soundings, {}, away).surface();
    std::vector<float> waters;
    float keel = survey.nearby;
    for (const Sounding& sounding : soundings) {
        survey.lowest = std::fmin(survey.lowest, sounding.ground);
        survey.highest = std::max(survey.highest, sounding.surface());
        keel = std::fmin(keel, sounding.underside);
        if (!sounding.is_land()) {
            waters.push_back(sounding.water);
        }
    }
    if (!waters.empty()) {
        std::ranges::sort(waters);
        survey.sea = waters[waters.size() / 2];
    }
    survey.keel = is_cut_off(keel) ? std::nullopt : std::optional(keel);
}

}  // namespace

HeightSurvey survey_heights(const HeightPlan& plan, glm::dvec2 place) {
    if (plan.blueprint->period != 0) {
        return {.fault = "it repeats upwards without end"};
    }
    HeightSampler sampler(plan);
    std::vector<Sounding> soundings;
    for (int stride = 2; stride * HeightGrid::side <= 2 * HeightSurvey::reach; stride *= 4) {
        sound(sampler, place, stride, soundings);
    }
    HeightSurvey survey{.fault = fault_of(plan, soundings)};
    if (!survey.fault.empty()) {
        return survey;
    }
    // An island may have shown in a coarse grid only. One that fits it finds its coast and its summit.
    if (const std::optional<HeightSurvey::Island> island = island_of(soundings, place)) {
        sound(sampler, island->centre, std::ceil((3 * island->radius + 32) / HeightGrid::side), soundings);
        survey.island = island_of(soundings, place);
    }
    measure_heights(soundings, place, survey);
    return survey;
}

}  // namespace fieldstone::terrain

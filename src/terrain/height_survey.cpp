#include "terrain/height_survey.h"

#include <algorithm>

#include <fmt/format.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace fieldstone::terrain {
namespace {

/// A column that has ground, water or both.
struct ColumnSample {
    glm::dvec2 place;
    float ground;
    float water;
    float underside;

    [[nodiscard]] bool is_land() const { return std::isnan(water); }
    [[nodiscard]] float surface() const { return is_land() ? ground : water; }
};

/// What the grids have found.
struct ColumnSamples {
    std::vector<ColumnSample> all;
    std::size_t even = 0;  ///< where the last grid that found any begins; its samples stand for equal areas
};

void sample_grid_around(HeightSampler& sampler, glm::dvec2 centre, double stride, ColumnSamples& samples) {
    const HeightGrid grid{glm::floor(centre) + 0.5 - stride * HeightGrid::side / 2, stride};
    sampler.bind(grid);
    const Heights ground = sampler.ground();
    const Heights water = sampler.water(ground);
    const Heights underside = sampler.underside();
    const std::size_t first = samples.all.size();
    for (int cell = 0; cell < formula::layer_cells; ++cell) {
        if (!std::isnan(ground[cell]) || !std::isnan(water[cell])) {
            samples.all.push_back({grid.place_of(cell), ground[cell], water[cell], underside[cell]});
        }
    }
    samples.even = samples.all.size() > first ? first : samples.even;
}

/// Whether the column is still filled where the search ends.
bool is_cut_off(float height) {
    return std::abs(height) > HeightPlan::reach - 1;
}

std::string fault_of(const HeightPlan& plan, std::span<const ColumnSample> samples) {
    if (samples.empty()) {
        return fmt::format("there is no ground or water within {} blocks", HeightSurvey::reach);
    }
    const auto is_roofed = [](const ColumnSample& sample) { return is_cut_off(sample.surface()); };
    if (std::ranges::count_if(samples, is_roofed) * 4 > std::ssize(samples)) {
        return fmt::format("it is still filled at y = {}, where the search begins", plan.base + HeightPlan::reach);
    }
    return {};
}

/// The circle around some places; nothing if there are none, or if they go on to the edge of the survey.
std::optional<HeightSurvey::Island> circle_around(std::span<const glm::dvec2> places, glm::dvec2 middle) {
    glm::dvec2 low(std::numeric_limits<double>::infinity());
    glm::dvec2 high = -low;
    for (const glm::dvec2 place : places) {
        low = glm::min(low, place);
        high = glm::max(high, place);
    }
    const glm::dvec2 furthest = glm::max(glm::abs(low - middle), glm::abs(high - middle));
    if (std::max(furthest.x, furthest.y) > 0.85 * HeightSurvey::reach) {
        return std::nullopt;
    }
    HeightSurvey::Island island{.centre = (low + high) / 2.0};
    for (const glm::dvec2 place : places) {
        island.radius = std::max(island.radius, distance(place, island.centre));
    }
    return island;
}

/// Water belongs to an island if the water too ends in void.
std::optional<HeightSurvey::Island> island_of(std::span<const ColumnSample> samples, glm::dvec2 middle) {
    std::vector<glm::dvec2> all;
    std::vector<glm::dvec2> land;
    for (const ColumnSample& sample : samples) {
        all.push_back(sample.place);
        if (sample.is_land()) {
            land.push_back(sample.place);
        }
    }
    const std::optional<HeightSurvey::Island> whole = circle_around(all, middle);
    return whole ? whole : circle_around(land, middle);
}

/// The value below which a share of the values lie.
float quantile(std::vector<float> values, double share) {
    std::ranges::sort(values);
    return values[static_cast<std::size_t>(share * static_cast<double>(values.size()))];
}

/// Rivers and lakes lie above the sea, so the sea is the lowest water, but for a few pits. Ground that floats has no
/// such order, and its sea is its typical water.
std::optional<float> sea_of(std::span<const ColumnSample> samples, bool is_floating) {
    std::vector<float> waters;
    for (const ColumnSample& sample : samples) {
        if (!sample.is_land()) {
            waters.push_back(sample.water);
        }
    }
    return waters.empty() ? std::nullopt : std::optional(quantile(waters, is_floating ? 0.5 : 0.02));
}

void measure_heights(std::span<const ColumnSample> samples, glm::dvec2 place, HeightSurvey& survey) {
    const auto away = [&](const ColumnSample& sample) { return distance(sample.place, place); };
    survey.nearby = survey.lowest = survey.highest = std::ranges::min(samples, {}, away).surface();
    float bottom = survey.nearby;
    for (const ColumnSample& sample : samples) {
        survey.lowest = std::fmin(survey.lowest, sample.ground);
        survey.highest = std::max(survey.highest, sample.surface());
        bottom = std::fmin(bottom, sample.underside);
    }
    survey.bottom = is_cut_off(bottom) ? std::nullopt : std::optional(bottom);
}

}  // namespace

HeightSurvey survey_heights(const HeightPlan& plan, glm::dvec2 place) {
    if (plan.compiled->period != 0) {
        return {.fault = "it repeats upwards without end"};
    }
    const std::unique_ptr<HeightSampler> sampler = plan.make_sampler();
    ColumnSamples samples;
    for (int stride = 2; stride * HeightGrid::side <= 2 * HeightSurvey::reach; stride *= 4) {
        sample_grid_around(*sampler, place, stride, samples);
    }
    HeightSurvey survey{.fault = fault_of(plan, samples.all)};
    if (!survey.fault.empty()) {
        return survey;
    }
    // An island may have shown in a coarse grid only. A grid that fits the island finds its coast and its summit.
    if (const std::optional<HeightSurvey::Island> island = island_of(samples.all, place)) {
        sample_grid_around(*sampler, island->centre, std::ceil((3 * island->radius + 32) / HeightGrid::side), samples);
        survey.island = island_of(samples.all, place);
    }
    measure_heights(samples.all, place, survey);
    const std::span even = std::span(samples.all).subspan(samples.even);
    survey.sea = sea_of(even, survey.bottom.has_value());
    survey.sea = survey.sea ? survey.sea : sea_of(samples.all, survey.bottom.has_value());
    std::vector<float> surface(even.size());
    std::ranges::transform(even, surface.begin(), &ColumnSample::surface);
    survey.median = quantile(surface, 0.5);
    survey.upland = quantile(surface, 0.95);
    return survey;
}

}  // namespace fieldstone::terrain

#include "sandbox/exporting/ground_heights.h"

#include <cmath>

#include <glm/common.hpp>

#include "fieldstone/error.h"

namespace fieldstone::sandbox {
namespace {

constexpr std::size_t most_kept_height_grids = 64;

}  // namespace

std::optional<double> GroundHeights::at(glm::dvec2 place, int stride) {
    constexpr int side = terrain::HeightGrid::side;
    const double span = (side - 1.0) * stride;  // neighbouring grids share their outermost samples
    const glm::dvec2 grid = glm::floor(place / span);
    const std::array key{stride, static_cast<int>(grid.x), static_cast<int>(grid.y)};
    if (!grids_.contains(key)) {
        if (grids_.size() >= most_kept_height_grids) {
            grids_.clear();
        }
        grids_[key] = sample({.first = grid * span, .stride = static_cast<double>(stride), .is_for_picture = true});
    }
    const terrain::Heights& heights = grids_[key];
    const glm::dvec2 within = (place - grid * span) / static_cast<double>(stride);
    const glm::ivec2 cell = glm::clamp(glm::ivec2(within), 0, side - 2);
    const glm::dvec2 share = within - glm::dvec2(cell);
    const auto along_row = [&](int row) {
        const int first = row * side + cell.x;
        return glm::mix(double{heights[first]}, double{heights[first + 1]}, share.x);
    };
    const double height = glm::mix(along_row(cell.y), along_row(cell.y + 1), share.y);
    return std::isnan(height) ? std::nullopt : std::optional(plan_->base + height);
}

terrain::Heights GroundHeights::sample(const terrain::HeightGrid& grid) {
    terrain::Heights heights{};
    try {
        if (!plan_) {
            plan_ = std::make_unique<terrain::HeightPlan>(terrain_.compiled(), level_);
        }
        const std::unique_ptr<terrain::HeightSampler> sampler = plan_->make_sampler();
        sampler->bind(grid);
        heights = sampler->ground();
        const terrain::Heights water = sampler->water(heights);
        for (std::size_t cell = 0; cell < heights.size(); ++cell) {
            heights[cell] = std::fmax(heights[cell], water[cell]);
        }
    } catch (const Error&) {
        heights.fill(terrain::no_height);  // the export reports the fault
    }
    return heights;
}

}  // namespace fieldstone::sandbox

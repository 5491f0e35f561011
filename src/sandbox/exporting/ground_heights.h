#pragma once

#include <map>
#include <optional>

#include "fieldstone/terrain.h"
#include "terrain/height_sampler.h"

namespace fieldstone::sandbox {

/// The rough height of a terrain's ground and water, whether or not it is loaded. It is sampled as it is asked for.
class GroundHeights {
public:
    /// Heights are looked for within `HeightPlan::reach` of about `level`.
    GroundHeights(Terrain terrain, double level) : terrain_(std::move(terrain)), level_(level) {}

    /// The height between samples that are `stride` blocks apart. Nothing over a void, or if the terrain fails.
    [[nodiscard]] std::optional<double> at(glm::dvec2 place, int stride);

private:
    [[nodiscard]] terrain::Heights sample(const terrain::HeightGrid& grid);

    Terrain terrain_;
    double level_;
    std::unique_ptr<terrain::HeightPlan> plan_;
    std::map<std::array<int, 3>, terrain::Heights> grids_;  ///< by their stride, and their place along x and z
};

}  // namespace fieldstone::sandbox

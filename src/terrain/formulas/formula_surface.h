#pragma once

#include "terrain/far/far_forest.h"
#include "terrain/surface_sampler.h"

namespace fieldstone::terrain {

/// Finds the surface of a recipe's formulas: it samples layers from the top down, and then bisects. Trees are a canopy.
class FormulaSurface final : public SurfaceSampler {
public:
    /// The formulas must outlive it. `step` is the distance between the layers.
    FormulaSurface(const FormulaTerrain& compiled, Extent heights, double stride);

    [[nodiscard]] std::vector<Spot> sample(std::span<const int> xs, std::span<const int> zs) override;

private:
    using SpotGrid = std::array<Spot, chunk_area>;
    using Numbers = PointSampler::Numbers;

    void sample_grid(std::span<const int> xs, std::span<const int> zs, SpotGrid& grid);
    void scan_layers(SpotGrid& grid);
    [[nodiscard]] Numbers refine_ground(SpotGrid& grid);
    void refine_water(const Numbers& ground, SpotGrid& grid);
    void paint(const Numbers& heights, SpotGrid& grid);

    PointSampler points_;
    Sampler layers_;
    FarForest forest_;
    Extent heights_;
    int step_;
    int water_level_ = 0;
    std::vector<BlockPos> columns_;  ///< the columns of the current grid
};

}  // namespace fieldstone::terrain

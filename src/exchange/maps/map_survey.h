#pragma once

#include "terrain/chunk_generator.h"
#include "terrain/surface_sampler.h"

namespace fieldstone::exchange {

using terrain::Spot;

/// Finds the spots of a map. Each thread needs its own.
///
/// Close up, and wherever something was built, it looks at the true blocks. Otherwise it samples layers from the top
/// down and then bisects, so it may miss what is thinner than the step between them; trees are a canopy.
class MapSurvey {
public:
    /// The compiled recipe and any edits must outlive it. `stride` is the number of blocks to a pixel.
    MapSurvey(const terrain::CompiledRecipe& compiled, const EditSource* edits, Extent heights, double stride);

    /// The spots, row by row, of the columns at some rising x and at most 32 rising z.
    [[nodiscard]] std::vector<Spot> survey(std::span<const int> xs, std::span<const int> zs);

private:
    void look_at_blocks(ChunkPos column, std::span<const int> xs, std::span<const int> zs, std::span<Spot> spots);

    terrain::ChunkGenerator generator_;
    std::unique_ptr<terrain::SurfaceSampler> sampler_;  ///< null close up
    const EditSource* edits_;
    Extent heights_;
};

}  // namespace fieldstone::exchange

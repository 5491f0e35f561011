#include "terrain/formulas/formula_terrain.h"

#include "terrain/far/formula_far_generator.h"
#include "terrain/formulas/formula_chunks.h"
#include "terrain/formulas/formula_heights.h"
#include "terrain/formulas/formula_surface.h"
#include "terrain/formulas/ground_spawn.h"

namespace fieldstone::terrain {

std::unique_ptr<ChunkSource> FormulaTerrain::make_chunk_source(formula::Skipping skipping,
                                                               OnFailure /*on_failure*/) const {
    return std::make_unique<FormulaChunks>(*this, skipping);
}

std::unique_ptr<FarGenerator> FormulaTerrain::make_far_generator() const {
    return std::make_unique<FormulaFarGenerator>(*this);
}

HeightSamplerFactory FormulaTerrain::prepare_heights(int base) const {
    return [this, base, tape = std::make_shared<const HeightTape>(*this)] {
        return std::make_unique<FormulaHeights>(tape, *kernels, base);
    };
}

std::unique_ptr<SurfaceSampler> FormulaTerrain::make_surface_sampler(Extent heights, double stride) const {
    return std::make_unique<FormulaSurface>(*this, heights, stride);
}

Spawn FormulaTerrain::choose_spawn() const {
    return find_ground_spawn(*this);
}

std::unique_ptr<const CompiledRecipe> FormulaTerrain::without_trees() const {
    auto copy = std::make_unique<FormulaTerrain>(*this);
    copy->trees.clear();
    return copy;
}

std::size_t FormulaTerrain::cache_bytes() const {
    std::size_t bytes = 0;
    for (const formula::Drainage& drainage : graph.drainages()) {
        bytes += drainage.network->cache_bytes();
    }
    return bytes;
}

void FormulaTerrain::limit_caches(std::size_t bytes) const {
    for (const formula::Drainage& drainage : graph.drainages()) {
        drainage.network->limit_cache(bytes / graph.drainages().size());
    }
}

}  // namespace fieldstone::terrain

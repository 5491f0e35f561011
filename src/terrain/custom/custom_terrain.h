#pragma once

#include "terrain/compiled_recipe.h"
#include "terrain/custom/guarded_generator.h"

namespace fieldstone::terrain {

/// A terrain whose blocks come from a generator that the program has registered.
class CustomTerrain final : public CompiledRecipe {
public:
    explicit CustomTerrain(std::shared_ptr<const GuardedGenerator> generator) : generator_(std::move(generator)) {}

    [[nodiscard]] std::unique_ptr<ChunkSource> make_chunk_source(formula::Skipping skipping,
                                                                 OnFailure on_failure) const override;
    [[nodiscard]] std::unique_ptr<FarGenerator> make_far_generator() const override;
    [[nodiscard]] HeightSamplerFactory prepare_heights(int base) const override;
    [[nodiscard]] std::unique_ptr<SurfaceSampler> make_surface_sampler(Extent heights, double stride) const override;
    [[nodiscard]] Spawn choose_spawn() const override;
    [[nodiscard]] std::unique_ptr<const CompiledRecipe> without_trees() const override;

private:
    std::shared_ptr<const GuardedGenerator> generator_;
};

}  // namespace fieldstone::terrain

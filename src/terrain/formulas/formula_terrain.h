#pragma once

#include <vector>

#include "base/coordinates.h"
#include "formula/compile/tape.h"
#include "formula/kernels/kernels.h"
#include "terrain/compiled_recipe.h"
#include "terrain/vegetation/tree_rule.h"

namespace fieldstone::terrain {

/// A terrain whose blocks come from a recipe's formulas and rules.
struct FormulaTerrain final : CompiledRecipe {
    /// A rule, and the output of the tapes that says where it holds.
    struct Paint {
        Block block;
        int output = 0;
        std::optional<int> colour_output;  ///< gives each cell's colour, instead of `block`
    };
    struct Trees {
        TreeRule rule;
        int output = 0;
    };

    struct Plants {
        recipe::PlantRule rule;
        double chance = 0;
        int output = 0;
    };

    static constexpr int solid_output = 0;
    static constexpr int water_output = 1;

    [[nodiscard]] std::unique_ptr<ChunkSource> make_chunk_source(formula::Skipping skipping,
                                                                 OnFailure on_failure) const override;
    [[nodiscard]] std::unique_ptr<FarGenerator> make_far_generator() const override;
    [[nodiscard]] HeightSamplerFactory prepare_heights(int base) const override;
    [[nodiscard]] std::unique_ptr<SurfaceSampler> make_surface_sampler(Extent heights, double stride) const override;
    [[nodiscard]] Spawn choose_spawn() const override;
    [[nodiscard]] std::unique_ptr<const CompiledRecipe> without_trees() const override;
    [[nodiscard]] const FormulaTerrain* formulas() const override { return this; }
    [[nodiscard]] std::size_t cache_bytes() const override;
    void limit_caches(std::size_t bytes) const override;

    std::uint64_t seed = 0;
    const formula::Kernels* kernels = nullptr;
    formula::Tape grid;       ///< for chunks: solid, water, the paints and the plants
    formula::Tape scattered;  ///< for chosen columns: the same outputs, then those of the trees and the spawn
    formula::Tape points;     ///< the same again, for chosen blocks
    formula::Tape far_grid;   ///< the same again, for the grid of a tile of distant terrain
    std::vector<Paint> paints;
    std::vector<Trees> trees;
    std::vector<Plants> plants;
    int spawn_output = 0;
    bool is_surface = false;  ///< whether `solid` was written as a surface, of which one side is filled

    // The graph, from which the relief compiles a tape of its own.
    formula::Graph graph;
    formula::NodeId solid_node = 0;
    formula::NodeId water_node = 0;
    std::vector<formula::NodeId> output_nodes;

    /// The coordinate that formulas see for a block. Reducing it first is what makes a periodic world repeat exactly.
    [[nodiscard]] double centre_of(int block) const { return (period > 0 ? floor_modulo(block, period) : block) + 0.5; }
};

}  // namespace fieldstone::terrain

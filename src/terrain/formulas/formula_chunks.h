#pragma once

#include "terrain/chunk_generator.h"
#include "terrain/formulas/chunk_sampler.h"
#include "terrain/vegetation/planter.h"
#include "terrain/vegetation/tree_finder.h"
#include "voxel/chunk_builder.h"

namespace fieldstone::terrain {

/// Makes the chunks of a recipe's formulas, which must outlive it.
class FormulaChunks final : public ChunkSource {
public:
    FormulaChunks(const FormulaTerrain& compiled, formula::Skipping skipping);

    [[nodiscard]] ChunkRef generate(ChunkPos position) override;
    [[nodiscard]] bool is_surely_empty(Stack stack) override;

private:
    /// What the bounds say of a chunk before any of it is evaluated.
    struct ChunkBounds {
        Verdict solid = Verdict::maybe;
        Verdict water = Verdict::maybe;
        std::optional<Block> uniform;
        Block rest = blocks::stone;  ///< the block of the solid cells that none of `rules_` takes
    };

    [[nodiscard]] bool is_known_empty(ChunkPos position) const;
    [[nodiscard]] ChunkBounds bounds_of_chunk(int bottom, bool is_empty);
    void choose_paint_rules(int bottom, ChunkBounds& bounds);
    void fill(int bottom, const ChunkBounds& bounds);
    void paint_ground(int bottom, ChunkMask bare, Block rest);
    void paint(const ChunkMask& cells, Block block);
    void paint_colours(int bottom, const ChunkMask& cells, int colour_output);
    void start_with(Block block);
    void add_vegetation(ChunkPos position);

    ChunkSampler sampler_;  // this member comes first for its alignment
    const FormulaTerrain& compiled_;
    TreeFinder tree_finder_;
    Planter planter_{compiled_, sampler_};
    ChunkBuilder builder_;
    std::optional<Stack> empty_;                ///< the last chunks that were found to be surely empty
    bool is_started_ = false;                   ///< whether `builder_` holds a block of the current chunk
    std::vector<FormulaTerrain::Paint> rules_;  ///< the paint rules that must be asked in the current chunk
};

}  // namespace fieldstone::terrain

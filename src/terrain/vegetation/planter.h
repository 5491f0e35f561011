#pragma once

#include "terrain/formulas/chunk_sampler.h"
#include "voxel/chunk_builder.h"

namespace fieldstone::terrain {

/// Puts a compiled recipe's plants in a chunk. It is part of the terrain, so what it chooses must never change.
class Planter {
public:
    /// The sampler must be bound to the chunk's columns whenever this is called.
    Planter(const FormulaTerrain& compiled, ChunkSampler& sampler) : compiled_(compiled), sampler_(sampler) {}

    /// Notes which cells of air stand on soil, in a chunk that has its ground and no trees yet. Returns whether any do.
    bool find_soil(const Chunk& ground, int bottom);

    /// Plants in the noted cells that are still `air`.
    void plant(ChunkPos position, ChunkMask& air, ChunkBuilder& builder);

private:
    /// The cells of air above one kind of block.
    struct Soil {
        Block block;
        ChunkMask cells;
        std::size_t first_spot = 0;
        std::size_t end_spot = 0;
    };

    /// A cell that a plant may take.
    struct Spot {
        std::uint64_t place = 0;  ///< its x and z, as they are hashed
        int row = 0;
        RowMask cell = 0;
    };

    [[nodiscard]] LayerMask ground_under(const Chunk& ground, int bottom);
    [[nodiscard]] bool is_soil(Block block) const;
    [[nodiscard]] ChunkMask& cells_on(Block soil);
    [[nodiscard]] int wrapped(int block) const;
    void find_spots(BlockPos origin, const ChunkMask& air);

    /// Adds to `cells` the spots that chance gives to a rule and that are still `air`. Returns whether there are any.
    [[nodiscard]] bool choose_by_chance(std::size_t rule, int bottom, const ChunkMask& air, ChunkMask& cells) const;

    const FormulaTerrain& compiled_;
    ChunkSampler& sampler_;
    std::vector<Soil> soils_;
    std::vector<Spot> spots_;  ///< the free cells on each soil in turn, from the lowest up
};

}  // namespace fieldstone::terrain

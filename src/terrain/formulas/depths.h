#pragma once

#include "terrain/formulas/sampler.h"

namespace fieldstone::terrain {

/// The number of solid blocks directly above each cell of a chunk, up to `deepest_depth`.
class Depths {
public:
    /// Counts from the solid cells of the chunk and of the chunk above it.
    void count(const ChunkMask& solid, const ChunkMask& solid_above);

    /// Those of `cells` whose depth is from `least` to `most`.
    [[nodiscard]] ChunkMask between(int least, int most, const ChunkMask& cells) const;

    /// The depths in one layer, which are valid until the next call. They are right only for `cells`.
    [[nodiscard]] formula::CellValues layer(int y, const LayerMask& cells);

private:
    /// `covered_[k]`: the cells with more than k solid blocks above them.
    std::array<ChunkMask, deepest_depth> covered_{};
    LayerMask shallow_ = ~LayerMask();  ///< where `values_` may not be the deepest
    alignas(64) std::array<double, chunk_area> values_{};
};

}  // namespace fieldstone::terrain

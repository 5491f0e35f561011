#pragma once

#include "light/chunk_light.h"
#include "mesh/band.h"

namespace fieldstone::mesh {

/// A bit for each cell of a chunk and one cell beyond it on every side.
///
/// There are three copies, shifted by -1, 0 and 1 along x. So the neighbours of a band's cells, in any of the 26
/// directions, are one load.
class PaddedMask {
public:
    /// Marks the opaque blocks.
    void gather_opaque(const Neighbourhood& chunks);

    /// Marks the cells of `others`, and the blocks that pass a test.
    void gather(const Neighbourhood& chunks, const PaddedMask& others, BlockTest passes);

    /// Marks the cells that have one bit of the level of an uneven channel.
    void gather_light(const light::ChunkLight& light, int channel, int bit);

    /// An offset between cells, in the form that `at` takes. The form of a sum is the sum of the forms.
    [[nodiscard]] static constexpr int step(glm::ivec3 offset) {
        return offset.x * copy_size + offset.y * padded_size + offset.z;
    }

    /// For each cell of the band from `row` on, the bit of the cell that is a `step` away.
    [[nodiscard]] Band at(unsigned row, std::ptrdiff_t step = 0) const {
        const std::size_t padding = row / chunk_size * (padded_size - chunk_size);
        return Band::load(&rows_[slot(0, 0, 0) + row + padding] + step);
    }

private:
    static constexpr int padded_size = chunk_size + 2;
    static constexpr int copy_size = padded_size * padded_size;

    static constexpr int slot(int x, int y, int z) { return step({x + 1, y + 1, z + 1}); }

    /// Marks the blocks with a palette index in the chunk at an offset, as far as they are in this mask.
    void mark(const Chunk& chunk, glm::ivec3 offset, std::uint32_t index);

    std::array<RowMask, 3 * copy_size> rows_{};
};

}  // namespace fieldstone::mesh

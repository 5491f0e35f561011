#include "voxel/chunk.h"

namespace fieldstone {

void Chunk::mark_blocks_with_index(std::uint32_t index, ChunkMask& mask) const {
    // A layer at a time, so that the compiler keeps `matches` in vector registers across the planes.
    for (int first = 0; first < chunk_area; first += chunk_size) {
        std::array<RowMask, chunk_size> matches;
        matches.fill(full_row);
        for (std::size_t bit = 0; bit < planes_.size(); ++bit) {
            const RowMask flip = (index >> bit & 1U) != 0 ? 0 : full_row;
            for (int z = 0; z < chunk_size; ++z) {
                matches[z] &= planes_[bit][first + z] ^ flip;
            }
        }
        for (int z = 0; z < chunk_size; ++z) {
            mask[first + z] |= matches[z];
        }
    }
}

}  // namespace fieldstone

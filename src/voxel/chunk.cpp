#include "voxel/chunk.h"

namespace fieldstone {

ChunkRef Chunk::from_planes(std::vector<Block> palette, std::vector<ChunkMask> planes) {
    // Compares 32 indices at a time with the last one, from the lowest bit to the highest.
    const std::size_t last = palette.size() - 1;
    ChunkMask is_greater{};
    for (std::size_t bit = 0; bit < planes.size(); ++bit) {
        for (int row = 0; row < chunk_area; ++row) {
            is_greater[row] =
                (last >> bit & 1U) != 0 ? is_greater[row] & planes[bit][row] : is_greater[row] | planes[bit][row];
        }
    }
    if (palette.empty() || is_greater != ChunkMask{}) {
        return nullptr;
    }
    const auto chunk = std::make_shared<Chunk>();
    chunk->palette_ = std::move(palette);
    chunk->planes_ = std::move(planes);
    return chunk;
}

ChunkMask Chunk::mask_of(Block block) const {
    ChunkMask mask{};
    if (const auto found = std::ranges::find(palette_, block); found != palette_.end()) {
        mark_blocks_with_index(static_cast<std::uint32_t>(found - palette_.begin()), mask);
    }
    return mask;
}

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

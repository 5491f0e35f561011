#include "mesh/padded_mask.h"

#include <algorithm>

namespace fieldstone::mesh {
namespace {

/// The padded coordinates, from -1 to 32, that lie in the neighbour at an offset.
struct Stretch {
    int first;
    int last;
};

constexpr Stretch stretch_in(int offset) {
    return {std::max(offset * chunk_size, -1), std::min(offset * chunk_size + chunk_size - 1, chunk_size)};
}

}  // namespace

void select_blocks(const Chunk& chunk, BlockTest passes, ChunkMask& mask) {
    mask.fill(0);
    for (std::uint32_t index = 0; index < chunk.palette().size(); ++index) {
        if (!passes(chunk.palette()[index])) {
            chunk.mark_blocks_with_index(index, mask);
        }
    }
    for (RowMask& row : mask) {
        row = ~row;
    }
}

void PaddedMask::gather(const Neighbourhood& chunks, BlockTest passes) {
    auto& [before, here, after] = shifted_;
    gather_slab(chunks, -1, passes, before);
    gather_slab(chunks, 0, passes, here);
    gather_slab(chunks, 1, passes, after);
    for (std::size_t i = 0; i < here.size(); ++i) {
        before[i] = here[i] << 1 | before[i] >> (chunk_size - 1);
        after[i] = here[i] >> 1 | after[i] << (chunk_size - 1);
    }
}

void PaddedMask::gather_slab(const Neighbourhood& chunks, int x, BlockTest passes, Rows& rows) {
    ChunkMask middle;
    select_blocks(chunks.chunk({x, 0, 0}), passes, middle);
    for (int y = 0; y < chunk_size; ++y) {
        std::copy_n(&middle[row_index(y, 0)], chunk_size, &rows[slot(y, 0)]);
    }

    constexpr std::array<glm::ivec3, 8> ring{
        {{0, -1, -1}, {0, -1, 0}, {0, -1, 1}, {0, 0, -1}, {0, 0, 1}, {0, 1, -1}, {0, 1, 0}, {0, 1, 1}}};
    for (const glm::ivec3 offset : ring) {
        const Chunk& chunk = chunks.chunk({x, offset.y, offset.z});
        failing_.clear();
        for (std::uint32_t index = 0; index < chunk.palette().size(); ++index) {
            if (!passes(chunk.palette()[index])) {
                failing_.push_back(index);
            }
        }
        for (int y = stretch_in(offset.y).first; y <= stretch_in(offset.y).last; ++y) {
            for (int z = stretch_in(offset.z).first; z <= stretch_in(offset.z).last; ++z) {
                RowMask passing = full_row;
                for (const std::uint32_t index : failing_) {
                    passing &= ~chunk.blocks_with_index(row_index(y & (chunk_size - 1), z & (chunk_size - 1)), index);
                }
                rows[slot(y, z)] = passing;
            }
        }
    }
}

}  // namespace fieldstone::mesh

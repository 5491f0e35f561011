#include "mesh/padded_mask.h"

#include <algorithm>
#include <cstring>

#include "base/wide_vectors.h"

namespace fieldstone::mesh {
namespace {

/// The rows of a neighbour along y and z that touch the middle chunk: a line of rows, or at an edge a single row.
struct BorderRows {
    BorderRows(int offset_y, int offset_z)
        : first_y(padded_start(offset_y)),
          first_z(padded_start(offset_z)),
          step_y(offset_y == 0 ? 1 : 0),
          step_z(offset_z == 0 ? 1 : 0),
          count(step_y + step_z > 0 ? chunk_size : 1) {}

    static int padded_start(int offset) { return offset < 0 ? -1 : offset * chunk_size; }

    /// Clears the bits of the blocks that have a palette index.
    void remove(const Chunk& chunk, std::uint32_t index, std::array<RowMask, chunk_size>& passing) const {
        const int first_row = row_index(first_y & (chunk_size - 1), first_z & (chunk_size - 1));
        std::array<RowMask, chunk_size> differs{};
        for (std::size_t bit = 0; bit < chunk.planes().size(); ++bit) {
            const RowMask wanted = (index >> bit & 1U) != 0 ? full_row : 0;
            for (int i = 0; i < count; ++i) {
                differs[i] |= chunk.planes()[bit][first_row + i * row_index(step_y, step_z)] ^ wanted;
            }
        }
        for (int i = 0; i < chunk_size; ++i) {
            passing[i] &= differs[i];
        }
    }

    int first_y;  ///< in the middle chunk's coordinates: -1, 0 or 32
    int first_z;
    int step_y;
    int step_z;
    int count;
};

}  // namespace

void PaddedMask::gather(const Neighbourhood& chunks, BlockTest passes) {
    auto& [before, here, after] = shifted_;
    gather_slab(chunks, -1, passes, before);
    gather_slab(chunks, 0, passes, here);
    gather_slab(chunks, 1, passes, after);
    shift();
}

void PaddedMask::gather_opaque(const Neighbourhood& chunks) {
    with_wide_vectors([&] {
        for (int x = -1; x <= 1; ++x) {
            for (int offset_y = -1; offset_y <= 1; ++offset_y) {
                const auto opaque_at = [&](int offset_z) {
                    return chunks.chunk({x, offset_y, offset_z}).opaque().data();
                };
                const RowMask* const before = opaque_at(-1);
                const RowMask* const middle = opaque_at(0);
                const RowMask* const after = opaque_at(1);
                const int first = BorderRows::padded_start(offset_y);
                for (int y = first; y < first + (offset_y == 0 ? chunk_size : 1); ++y) {
                    const int layer = row_index(y & (chunk_size - 1), 0);
                    RowMask* const rows = &shifted_[x + 1][slot(y, 0)];
                    rows[-1] = before[layer + chunk_size - 1];
                    std::memcpy(rows, middle + layer, chunk_size * sizeof(RowMask));
                    rows[chunk_size] = after[layer];
                }
            }
        }
    });
    shift();
}

void PaddedMask::shift() {
    with_wide_vectors([&] {
        auto& [before, here, after] = shifted_;
        for (std::size_t i = 0; i < here.size(); ++i) {
            before[i] = here[i] << 1 | before[i] >> (chunk_size - 1);
            after[i] = here[i] >> 1 | after[i] << (chunk_size - 1);
        }
    });
}

void PaddedMask::gather_slab(const Neighbourhood& chunks, int x, BlockTest passes, Rows& rows) {
    ChunkMask middle;
    chunks.chunk({x, 0, 0}).select(passes, middle);
    for (int y = 0; y < chunk_size; ++y) {
        std::copy_n(&middle[row_index(y, 0)], chunk_size, &rows[slot(y, 0)]);
    }

    constexpr std::array<glm::ivec3, 8> ring{
        {{0, -1, -1}, {0, -1, 0}, {0, -1, 1}, {0, 0, -1}, {0, 0, 1}, {0, 1, -1}, {0, 1, 0}, {0, 1, 1}}};
    for (const glm::ivec3 offset : ring) {
        const Chunk& chunk = chunks.chunk({x, offset.y, offset.z});
        const BorderRows border(offset.y, offset.z);
        std::array<RowMask, chunk_size> passing;
        passing.fill(full_row);
        for (std::uint32_t index = 0; index < chunk.palette().size(); ++index) {
            if (!passes(chunk.palette()[index])) {
                border.remove(chunk, index, passing);
            }
        }
        for (int i = 0; i < border.count; ++i) {
            rows[slot(border.first_y + i * border.step_y, border.first_z + i * border.step_z)] = passing[i];
        }
    }
}

}  // namespace fieldstone::mesh

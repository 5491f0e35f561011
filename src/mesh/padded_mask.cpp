#include "mesh/padded_mask.h"

#include "base/wide_vectors.h"

namespace fieldstone::mesh {
namespace {

/// The part of the padded range, from -1 to 32, that lies in the chunk at an offset along one axis.
struct PaddedRange {
    explicit PaddedRange(int offset)
        : first(offset < 0 ? -1 : offset * chunk_size), end(first + (offset == 0 ? chunk_size : 1)) {}

    int first;
    int end;
};

/// The row, within its own chunk, at a place in the padded range.
int own_row(int y, int z) {
    return row_index(y & (chunk_size - 1), z & (chunk_size - 1));
}

}  // namespace

void PaddedMask::gather_opaque(const Neighbourhood& chunks) {
    with_wide_vectors([&] {
        for (int offset_y = -1; offset_y <= 1; ++offset_y) {
            std::array<std::array<const RowMask*, 3>, 3> masks{};  // by the offset along z, and then x
            for (int i = 0; i < 9; ++i) {
                masks[i / 3][i % 3] = chunks.chunk({i % 3 - 1, offset_y, i / 3 - 1}).opaque().data();
            }
            const PaddedRange layers(offset_y);
            for (int y = layers.first; y < layers.end; ++y) {
                for (int z = 0; z < chunk_size; z += Band::rows) {
                    const Band before = Band::load(masks[1][0] + own_row(y, z));
                    const Band here = Band::load(masks[1][1] + own_row(y, z));
                    const Band after = Band::load(masks[1][2] + own_row(y, z));
                    (here << 1 | before >> (chunk_size - 1)).store(&rows_[slot(-1, y, z)]);
                    here.store(&rows_[slot(0, y, z)]);
                    (here >> 1 | after << (chunk_size - 1)).store(&rows_[slot(1, y, z)]);
                }
                for (const int z : {-1, chunk_size}) {
                    const auto& [before, here, after] = masks[z < 0 ? 0 : 2];
                    const int row = own_row(y, z);
                    rows_[slot(-1, y, z)] = here[row] << 1 | before[row] >> (chunk_size - 1);
                    rows_[slot(0, y, z)] = here[row];
                    rows_[slot(1, y, z)] = here[row] >> 1 | after[row] << (chunk_size - 1);
                }
            }
        }
    });
}

void PaddedMask::gather(const Neighbourhood& chunks, const PaddedMask& others, BlockTest passes) {
    rows_ = others.rows_;
    for_each_neighbour_offset([&](glm::ivec3 offset) {
        const Chunk& chunk = chunks.chunk(offset);
        for (std::uint32_t index = 0; index < chunk.palette().size(); ++index) {
            if (passes(chunk.palette()[index])) {
                with_wide_vectors([&] { mark(chunk, offset, index); });
            }
        }
    });
}

void PaddedMask::mark(const Chunk& chunk, glm::ivec3 offset, std::uint32_t index) {
    const auto add_row = [&](int y, int z, RowMask cells) {
        const RowMask here = offset.x == 0 ? cells : 0;
        const RowMask before = offset.x < 0 ? cells : 0;
        const RowMask after = offset.x > 0 ? cells : 0;
        rows_[slot(-1, y, z)] |= here << 1 | before >> (chunk_size - 1);
        rows_[slot(0, y, z)] |= here;
        rows_[slot(1, y, z)] |= here >> 1 | after << (chunk_size - 1);
    };
    const PaddedRange layers(offset.y);
    for (int y = layers.first; y < layers.end; ++y) {
        if (offset.z == 0) {
            const std::array<RowMask, chunk_size> layer = chunk.layer_with_index(index, y & (chunk_size - 1));
            for (int z = 0; z < chunk_size; ++z) {
                add_row(y, z, layer[z]);
            }
            continue;
        }
        const int z = PaddedRange(offset.z).first;
        RowMask cells = full_row;
        for (std::size_t bit = 0; bit < chunk.planes().size(); ++bit) {
            cells &= chunk.planes()[bit][own_row(y, z)] ^ ((index >> bit & 1U) != 0 ? 0 : full_row);
        }
        add_row(y, z, cells);
    }
}

void PaddedMask::gather_light(const light::ChunkLight& light, int channel, int bit) {
    const std::span<const light::WideRow> plane = light.plane(channel, bit);
    with_wide_vectors([&] {
        for (int row = 0; row < copy_size; ++row) {
            for (int copy = 0; copy < 3; ++copy) {
                rows_[copy * copy_size + row] = static_cast<RowMask>(plane[row] >> (light::margin + copy - 1));
            }
        }
    });
}

}  // namespace fieldstone::mesh

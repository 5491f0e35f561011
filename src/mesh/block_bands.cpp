#include "mesh/block_bands.h"

#include <algorithm>
#include <utility>

#include "base/wide_vectors.h"

namespace fieldstone::mesh {
namespace {

/// The rows that follow a band's rows. The chunk's last row is followed by an empty one.
Band next_rows(const ChunkMask& plane, int row) {
    if (row + Band::rows < chunk_area) {
        return Band::load(&plane[row + 1]);
    }
    std::array<RowMask, Band::rows> rows{};
    std::copy(plane.end() - (Band::rows - 1), plane.end(), rows.begin());
    return Band::load(rows.data());
}

/// Eight of a chunk's planes, from `first` on.
BytePlanes byte_of_indices(const Chunk& chunk, std::size_t first, int row) {
    static constexpr ChunkMask zeros{};
    const std::span<const ChunkMask> planes = chunk.planes().subspan(first);
    BytePlanes bits;
    unrolled<8>([&](std::size_t bit) { bits[bit] = Band::load(&(bit < planes.size() ? planes[bit] : zeros)[row]); });
    return bits;
}

}  // namespace

void BlockBands::set_chunk(const Chunk& chunk) {
    chunk_ = &chunk;
    high_bytes_ = chunk.planes().size() > 8 ? std::make_unique<CellBytes>() : nullptr;
    is_prepared_.fill(false);
}

void BlockBands::prepare(std::span<const int> bands) {
    missing_.filter(bands, [&](unsigned row) { return !std::exchange(is_prepared_[row / Band::rows], true); });
    with_wide_vectors([&] {
        for (const int row : missing_.rows()) {
            compare_neighbours(row);
            indices_.set_band(row, byte_of_indices(*chunk_, 0, row));
            if (high_bytes_) {
                high_bytes_->set_band(row, byte_of_indices(*chunk_, 8, row));
            }
        }
    });
}

void BlockBands::prepare_all() {
    std::array<int, Band::in_chunk> bands{};
    for (int band = 0; band < Band::in_chunk; ++band) {
        bands[band] = band * Band::rows;
    }
    prepare(bands);
}

void BlockBands::compare_neighbours(int row) {
    const bool is_top = row >= chunk_area - chunk_size;
    Band differs_x;
    Band differs_y;
    Band differs_z;
    for (const ChunkMask& plane : chunk_->planes()) {
        const Band bits = Band::load(&plane[row]);
        differs_x |= bits ^ bits >> 1;
        differs_y |= bits ^ Band::load(&plane[is_top ? row : row + chunk_size]);
        differs_z |= bits ^ next_rows(plane, row);
    }
    same_as_next_[0].set(row, ~differs_x & Band::of<(full_row >> 1)>());
    same_as_next_[1].set(row, is_top ? Band() : ~differs_y);
    same_as_next_[2].set(row, ~differs_z & rows_with_neighbour(row, 1));
}

}  // namespace fieldstone::mesh

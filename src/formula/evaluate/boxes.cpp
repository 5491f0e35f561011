// The tiles are numbered along x first. Four rows are a *band* of four tiles, and each byte of a row is in one of them.

#include "formula/evaluate/boxes.h"

#include <algorithm>
#include <bit>

namespace fieldstone::formula {
namespace {

constexpr int bands = row_width / tile_rows;
constexpr int tiles_in_band = row_width / tile_width;

/// A row's cells in each set of a band's tiles.
constexpr auto cells_of_tiles = [] {
    std::array<std::uint32_t, 1 << tiles_in_band> rows{};
    for (std::uint32_t tiles = 0; tiles < rows.size(); ++tiles) {
        for (int tile = 0; tile < tiles_in_band; ++tile) {
            rows[tiles] |= (tiles >> tile & 1U) * 0xffU << tile * tile_width;
        }
    }
    return rows;
}();

/// One bit for each byte that is not zero. The product gathers the top bits of the bytes.
std::uint32_t tiles_with_cells(std::uint32_t row) {
    const std::uint32_t top_bits = (((row & 0x7f7f7f7fU) + 0x7f7f7f7fU) | row) & 0x80808080U;
    return top_bits * 0x00204081U >> 28;
}

}  // namespace

BoxSet BoxSet::meeting(const VolumeMask& cells) {
    BoxSet boxes;
    for (int slab = 0; slab < slab_count; ++slab) {
        std::array<std::uint32_t, row_width> rows{};
        for (int layer = slab * slab_layers; layer < (slab + 1) * slab_layers; ++layer) {
            for (int row = 0; row < row_width; ++row) {
                rows[row] |= cells[layer * row_width + row];
            }
        }
        for (int band = 0; band < bands; ++band) {
            const std::uint32_t* const first = &rows[band * tile_rows];
            boxes.slabs[slab] |= tiles_with_cells(first[0] | first[1] | first[2] | first[3]) << band * tiles_in_band;
        }
    }
    return boxes;
}

void BoxSet::fill(VolumeMask& cells) const {
    for (int slab = 0; slab < slab_count; ++slab) {
        for (int band = 0; band < bands; ++band) {
            const std::uint32_t row = cells_of_tiles[(slabs[slab] >> band * tiles_in_band) % cells_of_tiles.size()];
            for (int layer = slab * slab_layers; layer < (slab + 1) * slab_layers; ++layer) {
                std::fill_n(&cells[layer * row_width + band * tile_rows], tile_rows, row);
            }
        }
    }
}

Layers BoxSet::layers_of(int tile) const {
    std::uint32_t own = 0;
    for (int slab = 0; slab < slab_count; ++slab) {
        own |= (slabs[slab] >> tile & 1U) << slab;
    }
    const int first = std::countr_zero(own);
    return {first * slab_layers, (static_cast<int>(std::bit_width(own)) - first) * slab_layers};
}

void add_tile_cells(int tile, int first, std::span<const std::uint32_t> layers, VolumeMask& cells) {
    const int shift = tile % tiles_in_band * tile_width;
    std::uint32_t* rows = &cells[first * row_width + tile / tiles_in_band * tile_rows];
    for (std::size_t layer = 0; layer < layers.size(); ++layer) {
        const std::uint32_t word = layers[layer];
        for (int row = 0; row < tile_rows; ++row) {
            rows[layer * row_width + row] |= (word >> row * tile_width & 0xffU) << shift;
        }
    }
}

}  // namespace fieldstone::formula

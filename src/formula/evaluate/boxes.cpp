// The tiles are numbered along x first. Four rows are a *band* of four tiles, and each byte of a row is in one of them.

#include "formula/evaluate/boxes.h"

#include <algorithm>

#include "base/wide_vectors.h"

namespace fieldstone::formula {
namespace {

constexpr int bands = row_width / tile_rows;
constexpr int tiles_in_band = row_width / tile_width;

/// One bit for each byte that is not zero. The product gathers the top bits of the bytes.
std::uint32_t tiles_with_cells(std::uint32_t row) {
    const std::uint32_t top_bits = (((row & 0x7f7f7f7fU) + 0x7f7f7f7fU) | row) & 0x80808080U;
    return top_bits * 0x00204081U >> 28;
}

}  // namespace

BoxSet BoxSet::meeting(const VolumeMask& cells) {
    static_assert(slab_layers == 4);
    return with_wide_vectors([&] {
        std::array<std::uint32_t, slab_count * row_width> rows;
        for (int slab = 0; slab < slab_count; ++slab) {
            const std::uint32_t* const layers = &cells[slab * slab_layers * row_width];
            for (int row = 0; row < row_width; ++row) {
                rows[slab * row_width + row] =
                    layers[row] | layers[row + row_width] | layers[row + 2 * row_width] | layers[row + 3 * row_width];
            }
        }
        std::array<std::uint32_t, slab_count * bands> tiles;
        for (int band = 0; band < slab_count * bands; ++band) {
            const std::uint32_t* const first = &rows[band * tile_rows];
            tiles[band] = tiles_with_cells(first[0] | first[1] | first[2] | first[3]) << band % bands * tiles_in_band;
        }
        BoxSet boxes;
        for (int slab = 0; slab < slab_count; ++slab) {
            for (int band = 0; band < bands; ++band) {
                boxes.slabs[slab] |= tiles[slab * bands + band];
            }
        }
        return boxes;
    });
}

void BoxSet::fill(VolumeMask& cells) const {
    with_wide_vectors([&] {
        for (int slab = 0; slab < slab_count; ++slab) {
            std::array<std::uint32_t, row_width> rows;
            for (int row = 0; row < row_width; ++row) {
                const std::uint32_t tiles = slabs[slab] >> row / tile_rows * tiles_in_band & 0xfU;
                const std::uint32_t low_bits = tiles * 0x00204081U & 0x01010101U;  // one in each tile's byte
                rows[row] = (low_bits << tile_width) - low_bits;
            }
            for (int layer = slab * slab_layers; layer < (slab + 1) * slab_layers; ++layer) {
                for (int row = 0; row < row_width; ++row) {
                    cells[layer * row_width + row] = rows[row];
                }
            }
        }
    });
}

NeededLayers::NeededLayers(int index, const BoxSet& boxes) : index_(index) {
    with_wide_vectors([&] {
        const BoxSet own = boxes;
        for (int tile = 0; tile < row_width; ++tile) {
            std::uint32_t slabs = 0;
            for (int slab = 0; slab < slab_count; ++slab) {
                slabs |= (own.slabs[slab] >> tile & 1U) << slab;
            }
            slabs_[tile] = slabs;
        }
    });
}

void set_tile_cells(int tile, int first, std::span<const std::uint32_t> layers, VolumeMask& cells) {
    static_assert(std::endian::native == std::endian::little);
    constexpr std::size_t row_bytes = sizeof(std::uint32_t);
    std::uint32_t* const first_row = &cells[first * row_width + tile / tiles_in_band * tile_rows];
    auto* bytes = reinterpret_cast<unsigned char*>(first_row) + tile % tiles_in_band;
    for (const std::uint32_t word : layers) {
        for (int row = 0; row < tile_rows; ++row) {
            bytes[row * row_bytes] = static_cast<unsigned char>(word >> row * tile_width);
        }
        bytes += row_width * row_bytes;
    }
}

}  // namespace fieldstone::formula

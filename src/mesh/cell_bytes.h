#pragma once

#include "mesh/band.h"
#include "mesh/quad.h"

namespace fieldstone::mesh {

/// The distance between the tables of `CellBytes`. A spare line keeps them apart in the cache.
inline constexpr unsigned byte_table_size = sizeof(ChunkMask) + 64;

/// The values of `Cell` for the first cells that are a `step` apart.
template <std::size_t Count>
[[nodiscard]] constexpr std::array<std::uint32_t, Count> cell_forms(CellIndex step) {
    std::array<std::uint32_t, Count> forms{};
    for (CellIndex i = 0; i < Count; ++i) {
        const CellIndex index = i * step;
        const LocalPos p = position_of(index);
        forms[i] = p.x << quad_field::x.shift | p.y << quad_field::y.shift | p.z << quad_field::z.shift;
        forms[i] |= (index % 8 * byte_table_size + index / 8) << 16;
    }
    return forms;
}

/// A cell of a chunk, in the two forms that writing a quad takes: its position as a quad holds it, and the place of its
/// byte in `CellBytes`. Both are sums over the bits of the cell's index, so two small tables give any cell.
class Cell {
public:
    /// The cell `bit` of a chunk's `word`, which is a pair of rows.
    [[nodiscard]] static Cell in_word(std::size_t word, std::size_t bit) {
        static constexpr auto words = cell_forms<chunk_volume / word_bits>(word_bits);
        static constexpr auto bits = cell_forms<word_bits>(1);
        return Cell(words[word] + bits[bit]);
    }

    [[nodiscard]] static Cell at(CellIndex index) { return in_word(index / word_bits, index % word_bits); }

    /// A quad that holds nothing but the cell's position.
    [[nodiscard]] Quad quad() const {
        Quad quad;
        quad.put(quad_field::x, forms_ & 0xffffU);  // with y and z, which follow it
        return quad;
    }

    [[nodiscard]] std::size_t byte() const { return forms_ >> 16; }

private:
    explicit Cell(std::uint32_t forms) : forms_(forms) {}

    std::uint32_t forms_;
};

/// A byte for each cell of a band, as eight bit planes with the lowest bit first.
using BytePlanes = std::array<Band, 8>;

/// A byte for each cell of a chunk. It is written as bit planes, a band at a time, and read with one load for a cell.
///
/// Eight planes hold squares of 8 x 8 bits: a byte of each plane, for the same eight cells. Transposing all squares
/// gives each cell its byte, with no bit leaving its row. So the cell `8 * i + k` has byte `i` of table `k`.
class CellBytes {
public:
    void set_band(int row, const BytePlanes& planes) {
        BytePlanes bytes = transposed(planes);
        unrolled<8>([&](int k) { bytes[k].store(&tables_[k * table_rows] + row); });
    }

    /// Gives some cells of a band the byte 255, and the others 0.
    void fill_band(int row, const Band& cells) {
        unrolled<8>([&](unsigned k) {
            const Band ones = cells >> k & Band::of<0x0101'0101U>();
            ((ones << 8) - ones).store(&tables_[k * table_rows] + row);
        });
    }

    [[nodiscard]] BytePlanes band(int row) const {
        BytePlanes bytes;
        unrolled<8>([&](int k) { bytes[k] = Band::load(&tables_[k * table_rows] + row); });
        return transposed(bytes);
    }

    /// The byte of the cell that is `rows` rows after `cell`.
    [[nodiscard]] std::uint8_t at(Cell cell, std::ptrdiff_t rows = 0) const {
        return reinterpret_cast<const std::uint8_t*>(tables_.data())[cell.byte() + rows * sizeof(RowMask)];
    }

    void set(Cell cell, std::uint8_t byte) { reinterpret_cast<std::uint8_t*>(tables_.data())[cell.byte()] = byte; }

private:
    static constexpr std::size_t table_rows = byte_table_size / sizeof(RowMask);

    /// Swaps the two off-diagonal blocks of side `Size` in every block of twice that side (Hacker's Delight, 7-3).
    template <unsigned Size, RowMask LowBits>
    static BytePlanes with_blocks_swapped(const BytePlanes& planes) {
        BytePlanes swapped;
        unrolled<4>([&](unsigned pair) {
            const unsigned i = pair / Size * 2 * Size + pair % Size;
            const Band differs = (planes[i] >> Size ^ planes[i + Size]) & Band::of<LowBits>();
            swapped[i] = planes[i] ^ differs << Size;
            swapped[i + Size] = planes[i + Size] ^ differs;
        });
        return swapped;
    }

    static BytePlanes transposed(const BytePlanes& planes) {
        return with_blocks_swapped<1, 0x5555'5555U>(
            with_blocks_swapped<2, 0x3333'3333U>(with_blocks_swapped<4, 0x0f0f'0f0fU>(planes)));
    }

    alignas(64) std::array<RowMask, 8 * table_rows> tables_{};
};

}  // namespace fieldstone::mesh

#pragma once

// The mesher works on bands: a few neighbouring rows of one layer, which fit in one vector register.

#include <algorithm>
#include <cstring>
#include <utility>

#ifndef __GNUC__
#include <glm/ext/vector_uint4.hpp>
#endif

#include "voxel/chunk.h"

namespace fieldstone::mesh {

/// A cell's number in its chunk: `row_index(y, z) * chunk_size + x`.
using CellIndex = unsigned;

/// A word holds the cells of two rows.
inline constexpr unsigned word_bits = 2 * chunk_size;

[[nodiscard]] constexpr LocalPos position_of(CellIndex cell) {
    return {static_cast<int>(cell % chunk_size), static_cast<int>(cell / chunk_area),
            static_cast<int>(cell / chunk_size % chunk_size)};
}

/// Calls `visit(i)` for each i below `Count`, with no loop. Only then do arrays of bands stay in registers.
template <int Count, typename Visit>
void unrolled(Visit visit) {
    [&]<int... Index>(std::integer_sequence<int, Index...>) {
        (visit(std::integral_constant<int, Index>()), ...);
    }
    (std::make_integer_sequence<int, Count>());
}

/// The lowest set bit of a word that has one. The added bit spares the test for a word of 0.
[[nodiscard]] constexpr std::size_t lowest_bit(std::uint64_t word) {
    return static_cast<unsigned>(std::countr_zero(word | std::uint64_t{1} << 63));
}

// GCC and Clang turn their vector type into whatever registers the target has.
#ifdef __GNUC__
using RowVector [[gnu::vector_size(32)]] = RowMask;
#else
using RowVector = glm::uvec4;
#endif

/// One bit for each cell of `rows` rows. The operators work on each row alone.
class Band {
public:
    static constexpr int rows = sizeof(RowVector) / sizeof(RowMask);
    static constexpr int in_chunk = chunk_area / rows;

    /// The rows in pairs, so that bit `i` of the band is its cell `i`.
    using Words = std::array<std::uint64_t, rows / 2>;

    /// A band with no cells.
    Band() = default;

    template <RowMask EachRow>
    [[nodiscard]] static Band of() {
        static constexpr auto values = [] {
            std::array<RowMask, rows> all{};
            all.fill(EachRow);
            return all;
        }();
        return load(values.data());
    }

    [[nodiscard]] static Band load(const RowMask* first_row) {
        RowVector values;
        std::memcpy(&values, first_row, sizeof(values));
        return Band(values);
    }

    void store(RowMask* first_row) const {
        const RowVector values = rows_;
        std::memcpy(first_row, &values, sizeof(values));
    }

    [[nodiscard]] Words words() const { return std::bit_cast<Words>(rows_); }

    /// The union of the rows.
    [[nodiscard]] RowMask folded() const {
        std::uint64_t all = 0;
        for (const std::uint64_t word : words()) {
            all |= word;
        }
        return static_cast<RowMask>(all | all >> chunk_size);
    }

    [[nodiscard]] bool any() const { return folded() != 0; }

    /// 1 for each row that has a cell, and 0 for the others. Of a number and its negative, one has the highest bit.
    [[nodiscard]] Band is_used() const { return Band((rows_ | (RowVector{} - rows_)) >> RowMask{chunk_size - 1}); }

    friend Band operator&(const Band& a, const Band& b) { return Band(a.rows_ & b.rows_); }
    friend Band operator|(const Band& a, const Band& b) { return Band(a.rows_ | b.rows_); }
    friend Band operator^(const Band& a, const Band& b) { return Band(a.rows_ ^ b.rows_); }
    friend Band operator+(const Band& a, const Band& b) { return Band(a.rows_ + b.rows_); }
    friend Band operator-(const Band& a, const Band& b) { return Band(a.rows_ - b.rows_); }
    friend Band operator~(const Band& a) { return Band(~a.rows_); }
    friend Band operator<<(const Band& a, RowMask cells) { return Band(a.rows_ << cells); }
    friend Band operator>>(const Band& a, RowMask cells) { return Band(a.rows_ >> cells); }
    void operator&=(const Band& other) { rows_ &= other.rows_; }
    void operator|=(const Band& other) { rows_ |= other.rows_; }
    void operator^=(const Band& other) { rows_ ^= other.rows_; }

private:
    explicit Band(const RowVector& values) : rows_(values) {}

    RowVector rows_{};
};

static_assert(std::endian::native == std::endian::little, "bands are read as bytes and as words");

/// The rows of a band whose layer has another row a `step` of -1 or 1 further along z.
[[nodiscard]] inline Band rows_with_neighbour(unsigned row, int step) {
    static constexpr auto in_layer = [] {  // from z = -1 to 32
        std::array<RowMask, chunk_size + 2> rows{};
        std::fill(rows.begin() + 1, rows.end() - 1, full_row);
        return rows;
    }();
    return Band::load(&in_layer[1 + row % chunk_size + step]);
}

/// Calls `visit(i)` for each cell of a band, counted from the band's first.
template <typename Visit>
void for_each_cell(const Band& band, Visit visit) {
    CellIndex first = 0;
    for (std::uint64_t word : band.words()) {
        for (; word != 0; word &= word - 1) {
            visit(first + static_cast<CellIndex>(lowest_bit(word)));
        }
        first += word_bits;
    }
}

/// Some of a chunk's bands, each given by its first row.
class BandList {
public:
    /// Lists the bands in which `cells_at(row)` has any cell, from the lowest up.
    template <typename CellsAt>
    void find(CellsAt cells_at) {
        constexpr int rows_at_once = 32 * Band::rows;  // a bit of a word for each band
        int count = 0;
        for (int first = 0; first < chunk_area; first += rows_at_once) {
            // Doubling shifts each band's bit in, from the highest band down. The `%` and the `|` change no value, but
            // tell the compiler the range of the row.
            Band used;
            for (int below = rows_at_once / chunk_size; below > 0; --below) {
                const unsigned y = (first / chunk_size + below - 1) % chunk_size;
                unrolled<chunk_size / Band::rows>([&](unsigned band) {
                    used = used + used + cells_at(y * chunk_size | (chunk_size - Band::rows * (band + 1))).is_used();
                });
            }
            for_each_bit(used.folded(), [&](int band) { rows_[count++] = first + band * Band::rows; });
        }
        count_ = count;
    }

    /// Lists those of some bands for which `is_kept(row)`. They may be this list's own.
    template <typename IsKept>
    void filter(std::span<const int> bands, IsKept is_kept) {
        int count = 0;
        for (const int row : bands) {
            rows_[count] = row;
            count += is_kept(row) ? 1 : 0;
        }
        count_ = count;
    }

    [[nodiscard]] std::span<const int> rows() const { return std::span(rows_).first(count_); }

private:
    std::array<int, Band::in_chunk> rows_{};
    int count_ = 0;
};

/// A bit for each cell of a chunk. The layers below and above may be read too, and are empty.
class BandMask {
public:
    /// The band from any row on.
    [[nodiscard]] Band at(int row) const { return Band::load(rows() + row); }
    void set(int row, const Band& band) { band.store(&rows_[chunk_size + row]); }

    [[nodiscard]] const RowMask* rows() const { return &rows_[chunk_size]; }

private:
    alignas(sizeof(Band)) std::array<RowMask, chunk_area + 2 * chunk_size> rows_{};
};

}  // namespace fieldstone::mesh

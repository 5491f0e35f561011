#pragma once

#include <algorithm>

#include "voxel/chunk.h"

namespace fieldstone::terrain {

/// One bit for each cell of a layer: 32 rows of 32.
struct LayerMask {
    std::array<RowMask, chunk_size> rows{};

    /// One layer of a chunk's cells.
    [[nodiscard]] static LayerMask of(const ChunkMask& cells, int y) {
        LayerMask layer;
        std::copy_n(&cells[row_index(y, 0)], chunk_size, layer.rows.begin());
        return layer;
    }

    [[nodiscard]] bool any() const {
        RowMask seen = 0;
        for (const RowMask row : rows) {
            seen |= row;
        }
        return seen != 0;
    }

    /// The first set cell of a mask that has one.
    [[nodiscard]] int first() const {
        const auto row = std::ranges::find_if(rows, [](RowMask bits) { return bits != 0; }) - rows.begin();
        return static_cast<int>(row) * chunk_size + std::countr_zero(rows[row]);
    }

    [[nodiscard]] bool has(int cell) const { return (rows[cell / chunk_size] >> cell % chunk_size & 1U) != 0; }

    void set(int cell) { rows[cell / chunk_size] |= RowMask{1} << cell % chunk_size; }

    /// Calls `visit(cell)` for each set bit, where `cell` is `row * 32 + bit`.
    template <typename Visit>
    void for_each(Visit visit) const {
        for (int row = 0; row < chunk_size; ++row) {
            for_each_bit(rows[row], [&](int bit) { visit(row * chunk_size + bit); });
        }
    }

    friend LayerMask operator&(LayerMask a, const LayerMask& b) {
        for (int row = 0; row < chunk_size; ++row) {
            a.rows[row] &= b.rows[row];
        }
        return a;
    }

    friend LayerMask operator~(LayerMask a) {
        for (RowMask& row : a.rows) {
            row = ~row;
        }
        return a;
    }

    friend LayerMask operator|(const LayerMask& a, const LayerMask& b) { return ~(~a & ~b); }
};

}  // namespace fieldstone::terrain

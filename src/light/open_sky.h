#pragma once

#include "light/chunk_light.h"
#include "light/column_tops.h"

namespace fieldstone::light {

/// The cells above the tops of their columns, in a chunk and the `margin` around it. Layers count from the margin's
/// lowest.
class OpenSky {
public:
    static constexpr int side = chunk_size + 2 * margin;

    /// `bottom` is the y of the chunk's lowest blocks.
    OpenSky(const Skyline& skyline, int bottom);

    /// The lowest layer that has such a cell, or `side` if none has.
    [[nodiscard]] int first_with_any() const { return lowest_; }

    /// The lowest layer that has only such cells, or `side`.
    [[nodiscard]] int first_with_all() const { return highest_; }

    /// Writes those cells of a layer, in rows along z.
    void find_cells(int layer, std::array<WideRow, side>& rows) const;

private:
    using Bytes = std::array<std::uint8_t, side * side>;

    /// The first open layer of each column, ordered by `x % 8`, then by z, and then by `x / 8`.
    alignas(64) Bytes firsts_;
    int lowest_ = side;
    int highest_ = 0;
};

}  // namespace fieldstone::light

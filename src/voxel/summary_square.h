#pragma once

#include <compare>
#include <vector>

#include "base/boxes.h"

namespace fieldstone {

/// From this level on, a summary covers many columns of chunks. Above it, a summary is made of four of the level below.
inline constexpr int first_wide_summary = 4;
inline constexpr int coarsest_summary = 12;

/// The ground that one summary of edits covers: a column of chunks at the levels 1 to 3, and from there on 8 x 8 of the
/// level's wide columns. `x` and `z` count in the square's own width.
struct SummarySquare {
    int level = 1;
    int x = 0;
    int z = 0;

    /// The square of a level that holds a chunk.
    [[nodiscard]] static constexpr SummarySquare around(ChunkPos chunk, int level) {
        return {level, chunk.x >> shift_at(level), chunk.z >> shift_at(level)};
    }

    /// The number of wide columns along a side.
    [[nodiscard]] constexpr int side() const { return chunk_size << shift_at(level) >> level; }

    // The columns of chunks in two opposite corners.
    [[nodiscard]] constexpr ChunkPos first() const { return {x * chunks(), 0, z * chunks()}; }
    [[nodiscard]] constexpr ChunkPos last() const { return {(x + 1) * chunks() - 1, 0, (z + 1) * chunks() - 1}; }

    /// One of the quarters, from 0 to 3, of a square above the level `first_wide_summary`.
    [[nodiscard]] constexpr SummarySquare quarter(int index) const {
        return {level - 1, 2 * x + index % 2, 2 * z + index / 2};
    }

    /// Finer levels come first.
    friend constexpr auto operator<=>(SummarySquare, SummarySquare) = default;

private:
    [[nodiscard]] static constexpr int shift_at(int level) { return level < first_wide_summary ? 0 : level - 2; }
    [[nodiscard]] constexpr int chunks() const { return 1 << shift_at(level); }
};

/// Some squares of the level `first_wide_summary` and all the squares above them, each once and in order.
[[nodiscard]] std::vector<SummarySquare> with_all_above(std::vector<SummarySquare> squares);

/// Whether a map in `ColumnOrder` has anything in the columns from `low` to `high`. It seeks once for each x.
template <typename Map>
[[nodiscard]] bool has_in_columns(const Map& map, ChunkPos low, ChunkPos high) {
    for (auto next = map.lower_bound(whole_column(low).low); next != map.end() && next->first.x <= high.x;) {
        const ChunkPos found = next->first;
        if (low.z <= found.z && found.z <= high.z) {
            return true;
        }
        next = map.lower_bound(whole_column({found.z < low.z ? found.x : found.x + 1, 0, low.z}).low);
    }
    return false;
}

}  // namespace fieldstone

#pragma once

// Distant terrain: columns that are many blocks wide, each a list of blocks with their ranges of height.

#include <limits>
#include <vector>

#include <glm/vec2.hpp>

#include "base/coordinates.h"
#include "fieldstone/block.h"

namespace fieldstone {

/// The whole numbers from `low` up to but not including `high`.
struct Extent {
    int low = 0;
    int high = 0;

    [[nodiscard]] constexpr bool is_empty() const { return low >= high; }
    [[nodiscard]] constexpr int size() const { return high - low; }
    [[nodiscard]] constexpr bool contains(int value) const { return low <= value && value < high; }
    [[nodiscard]] constexpr bool covers(Extent other) const { return low <= other.low && other.high <= high; }

    [[nodiscard]] constexpr Extent within(Extent other) const {
        return {std::max(low, other.low), std::min(high, other.high)};
    }

    friend constexpr Extent operator*(Extent extent, int by) { return {extent.low * by, extent.high * by}; }
    friend constexpr bool operator==(Extent, Extent) = default;
};

struct Span {
    Extent heights;
    Block block;
    bool is_estimated = false;  ///< marks inner ground, whose block is a guess until the span proves to be visible

    /// Whether it ends at a height, and is like another span that goes on from there.
    [[nodiscard]] constexpr bool goes_on_as(const Span& other, int height) const {
        return heights.high == height && block == other.block && is_estimated == other.is_estimated;
    }
};

/// A column's spans, lowest first, with no overlap and no air.
using Column = std::vector<Span>;

/// The general case of `insert_span`, for a span that is not empty.
void splice_span(Column& column, const Span& span);

/// Replaces what a column has at a span's heights. Air leaves a gap.
inline void insert_span(Column& column, const Span& span) {
    if (span.heights.is_empty()) {
        return;
    }
    if (!column.empty() && column.back().heights.high > span.heights.low) {  // most spans go on top instead
        splice_span(column, span);
    } else if (!column.empty() && column.back().goes_on_as(span, span.heights.low)) {
        column.back().heights.high = span.heights.high;
    } else if (span.block != blocks::air) {
        column.push_back(span);
    }
}

/// Calls `visit(heights, block)` for each piece of some heights in a column, lowest first, gaps of air included.
template <typename Visit>
void for_each_piece(const Column& column, Extent heights, Visit visit) {
    for (const Span& span : column) {
        if (const Extent piece = span.heights.within(heights); !piece.is_empty()) {
            if (heights.low < piece.low) {
                visit(Extent{heights.low, piece.low}, blocks::air);
            }
            visit(piece, span.block);
            heights.low = piece.high;
        }
    }
    if (!heights.is_empty()) {
        visit(heights, blocks::air);
    }
}

/// A square of 32 x 32 columns, each 2^level blocks wide. A tile of level 0 would be a column of chunks.
struct TilePos {
    int level = 0;
    int x = 0;
    int z = 0;

    [[nodiscard]] constexpr int stride() const { return 1 << level; }
    [[nodiscard]] constexpr int width() const { return chunk_size << level; }

    /// The tile of the next finer level in one of this tile's quarters, from 0 to 3.
    [[nodiscard]] constexpr TilePos child(int quarter) const {
        return {level - 1, 2 * x + quarter % 2, 2 * z + quarter / 2};
    }

    /// The corner of a column with the lowest coordinates, and the block at which the column is sampled.
    [[nodiscard]] constexpr BlockPos corner_of(glm::ivec2 cell, int height = 0) const {
        return {x * width() + cell.x * stride(), height, z * width() + cell.y * stride()};
    }
    [[nodiscard]] constexpr BlockPos middle_of(glm::ivec2 cell, int height = 0) const {
        return corner_of(cell, height) + glm::ivec3(stride() / 2, 0, stride() / 2);
    }

    friend constexpr bool operator==(TilePos, TilePos) = default;
};

/// The steps from a column to its four neighbours.
inline constexpr std::array<glm::ivec2, 4> sideways{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};

/// A tile's columns between two heights, and a rim of its neighbours' columns around them. Cells run from -1 to 32.
class FarColumns {
public:
    static constexpr int side = chunk_size + 2;
    static constexpr int nothing_overhead = std::numeric_limits<int>::min();

    /// Empties the columns, and moves them to a tile.
    void reset(TilePos position, Extent heights);

    [[nodiscard]] TilePos tile() const { return tile_; }
    [[nodiscard]] Extent heights() const { return heights_; }

    [[nodiscard]] Column& at(glm::ivec2 cell) { return columns_[slot(cell)]; }
    [[nodiscard]] const Column& at(glm::ivec2 cell) const { return columns_[slot(cell)]; }

    /// The height from which up a column has full sky light.
    [[nodiscard]] int skyline(glm::ivec2 cell) const { return skylines_[slot(cell)]; }
    void shade_below(glm::ivec2 cell, int height) { skylines_[slot(cell)] = std::max(skyline(cell), height); }

    [[nodiscard]] static constexpr int slot(glm::ivec2 cell) { return (cell.y + 1) * side + cell.x + 1; }

    /// Whether a cell is in the tile, or with `rim` 1 in the tile or its rim.
    [[nodiscard]] static constexpr bool has(glm::ivec2 cell, int rim = 0) {
        return std::min(cell.x, cell.y) >= -rim && std::max(cell.x, cell.y) < chunk_size + rim;
    }

    /// Calls `visit(cell)` for the tile's cells, and with `rim` 1 for the rim's cells as well.
    template <typename Visit>
    static void for_each_cell(int rim, Visit visit) {
        for (int z = -rim; z < chunk_size + rim; ++z) {
            for (int x = -rim; x < chunk_size + rim; ++x) {
                visit(glm::ivec2(x, z));
            }
        }
    }

private:
    TilePos tile_;
    Extent heights_;
    std::vector<Column> columns_ = std::vector<Column>(side * side);
    std::vector<int> skylines_;
};

}  // namespace fieldstone

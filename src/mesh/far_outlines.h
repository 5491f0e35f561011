#pragma once

#include "voxel/far_land.h"

namespace fieldstone::mesh {

/// Whether the mesher of distant terrain takes its shortcuts. They never change a result.
enum class Shortcuts : std::uint8_t { on, off };

/// The height from `heights.low` to `heights.high` that is nearest to another. Unlike `std::clamp`, it is vectorised.
[[nodiscard]] constexpr int clamped(int height, Extent heights) {
    const int raised = height < heights.low ? heights.low : height;
    return raised > heights.high ? heights.high : raised;
}

/// A value for each column of a brick and of the rim around it, row after row. Loops over such grids are vectorised.
struct BrickGrid {
    static constexpr int cells = chunk_size / 2;
    static constexpr int width = cells + 2;
    static constexpr int area = width * width;

    /// The slots from `first_inner` up to `end_of_inner` hold the brick's own columns, and have all their neighbours.
    static constexpr int first_inner = width + 1;
    static constexpr int end_of_inner = area - width - 1;

    /// The steps from a slot to its neighbours, ordered as `sideways`.
    static constexpr std::array steps{-1, 1, -width, width};

    template <typename Value = int>
    using Of = std::array<Value, area>;

    [[nodiscard]] int slot(glm::ivec2 cell) const { return (cell.y - first.y + 1) * width + cell.x - first.x + 1; }

    /// Calls `visit(cell, slot)` for the brick's columns and its rim.
    template <typename Visit>
    void for_each_cell(Visit visit) const {
        for (int z = 0; z < width; ++z) {
            for (int x = 0; x < width; ++x) {
                visit(first + glm::ivec2(x - 1, z - 1), z * width + x);
            }
        }
    }

    glm::ivec2 first{};  ///< the brick's first cell in its tile
    Extent heights;
};

/// A column is *plain* if it is bare land in daylight, with no gap down to the bottom of its tile, and has nothing on
/// it but perhaps water. Most columns are, and two heights then say where their faces lie.
struct Outline {
    int ground = 0;  ///< where the land ends
    int water = 0;   ///< where the water ends, or `ground` if there is none
    Block top;       ///< the highest block of the land
    bool is_plain = false;
};

/// A cap shows where levels disagree about the surface, so it is in daylight for this many strides below that.
inline constexpr int lit_strides = 3;

/// Whether a cell is one of the four corners of a tile's rim.
[[nodiscard]] constexpr bool is_corner(glm::ivec2 cell) {
    return !FarColumns::has({cell.x, 0}) && !FarColumns::has({0, cell.y});
}

struct BrickContents {
    bool has_matter = false;
    bool is_near_open = false;
};

/// The outlines of a tile's columns. Only those of plain columns have values.
class FarOutlines {
public:
    void find(const FarColumns& columns, const FarLand& land);

    /// Takes no column for plain.
    void clear() { outlines_.fill({}); }

    [[nodiscard]] const Outline& at(glm::ivec2 cell) const { return outlines_[FarColumns::slot(cell)]; }

    /// What the bricks of the tile's quarter that begins with a cell hold, from the lowest up.
    [[nodiscard]] std::vector<BrickContents> survey(const FarColumns& columns, glm::ivec2 first) const;

private:
    std::array<Outline, std::size_t{FarColumns::side} * FarColumns::side> outlines_;
};

}  // namespace fieldstone::mesh

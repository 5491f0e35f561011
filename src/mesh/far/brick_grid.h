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

}  // namespace fieldstone::mesh

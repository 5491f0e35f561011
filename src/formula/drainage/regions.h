#pragma once

// How the endless plane is cut into bounded regions that drain by themselves.
//
// The plane is a grid of square tiles, and each tile has one region: the land in and around it whose water reaches the
// sea within it, as far as a coarse look can tell. So regions meet along watersheds, and no river crosses from one to
// another. Any division would give rivers that run down and meet no seam; a good one only looks more natural.

#include <array>

#include "base/coordinates.h"
#include "formula/drainage/node_grid.h"

namespace fieldstone::formula {

/// The side of a coarse cell, in the network's own cells.
inline constexpr int coarse_side = 3;

/// The side of a tile, in coarse cells.
inline constexpr int tile_coarse_cells = 42;

/// For each coarse cell of a tile, row by row, the step to the tile whose region has it: from -1 to 1 on both axes.
using RegionMap = std::array<glm::vec<2, std::int8_t>, std::size_t{tile_coarse_cells} * tile_coarse_cells>;

/// The origin lies in the middle of a tile, so that a player there seldom waits for more than one region.
inline constexpr int first_coarse_cell = -tile_coarse_cells / 2;

[[nodiscard]] RegionMap map_regions(glm::ivec2 tile, std::uint64_t seed, const HeightSource& source);

[[nodiscard]] inline glm::ivec2 floor_divide(glm::ivec2 cell, int divisor) {
    return {fieldstone::floor_divide(cell.x, divisor), fieldstone::floor_divide(cell.y, divisor)};
}

[[nodiscard]] inline glm::ivec2 tile_of(glm::ivec2 coarse_cell) {
    return floor_divide(coarse_cell - first_coarse_cell, tile_coarse_cells);
}

/// The first coarse cell of a tile.
[[nodiscard]] inline glm::ivec2 corner_of_tile(glm::ivec2 tile) {
    return tile * tile_coarse_cells + first_coarse_cell;
}

/// Calls `visit(cell)` for a rectangle's cells, row by row. `last` is one of them.
template <typename Visit>
void for_each_cell(glm::ivec2 first, glm::ivec2 last, Visit visit) {
    for (int z = first.y; z <= last.y; ++z) {
        for (int x = first.x; x <= last.x; ++x) {
            visit(glm::ivec2(x, z));
        }
    }
}

}  // namespace fieldstone::formula

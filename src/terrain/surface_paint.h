#pragma once

#include <array>

#include <glm/vec2.hpp>

#include "fieldstone/block.h"
#include "formula/kernels/kernels.h"

namespace fieldstone::terrain {

/// What the ground of one column is made of, and what grows on it.
struct ColumnPaint {
    /// The distance to a diagonal neighbour, beyond which no border is looked for.
    static constexpr float far_from_border = 1.42f;

    Block block = blocks::stone;
    int group = 0;                      ///< columns of different groups have a border between them; others blend
    float clearance = far_from_border;  ///< the distance to the nearest border, in strides of the grid
    Block leaves;                       ///< of the trees that could grow here; air if none could
    float forest = 0;                   ///< the share of the ground that those trees would hide
};

/// The paint of each column of a `HeightGrid`, row by row.
using Paints = std::array<ColumnPaint, formula::layer_cells>;

/// Calls `visit(neighbour, step)` for the up to eight cells around a cell of a grid.
template <typename Visit>
void for_each_neighbour(int cell, Visit visit) {
    constexpr int side = formula::row_width;
    for (int z = cell < side ? 0 : -1; z <= (cell / side == side - 1 ? 0 : 1); ++z) {
        for (int x = cell % side == 0 ? 0 : -1; x <= (cell % side == side - 1 ? 0 : 1); ++x) {
            if (x != 0 || z != 0) {
                visit(cell + z * side + x, glm::ivec2(x, z));
            }
        }
    }
}

}  // namespace fieldstone::terrain

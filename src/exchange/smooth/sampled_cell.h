#pragma once

// The topology of a surface within one cell. As in cubical marching squares (Ho and others, 2005), the surface is known
// by the loops in which it meets the cell's faces. Samples that are inside and lie diagonally on a square are kept
// apart, so neighbouring cubes agree and the surface is a manifold.

#include <array>
#include <cstdint>
#include <vector>

#include "exchange/smooth/smooth_grid.h"

namespace fieldstone::exchange {

/// Which points of the lattice in a cell are inside the shape.
struct SampledCell {
    static constexpr int side = SmoothGrid::steps + 1;

    [[nodiscard]] bool has(glm::ivec3 point) const { return (layers[point.y] >> (point.z * side + point.x) & 1U) != 0; }

    /// Whether the samples only rise or only fall along each axis. The corners alone then tell the topology.
    [[nodiscard]] bool is_monotone() const;

    std::array<std::uint64_t, side> layers{};  ///< a byte for each z, with a bit for each x
    glm::ivec3 position{};                     ///< in cells
};

/// Where a loop crosses an edge of the lattice, and how it goes on from there.
struct LoopStep {
    glm::ivec3 inside;
    glm::ivec3 outside;
    Face face;                 ///< the face of the cube in which the next step is
    bool starts_path = false;  ///< whether this is on an edge of the cube. A *path* is a loop's way across one face
    bool starts_loop = false;
    bool is_crowded = false;  ///< whether the surface passes twice through the next square
};

// Loops run anticlockwise as seen from outside the shape.

/// Appends the loops on a cell, with every edge of the lattice that they cross.
void trace_loops(const SampledCell& cell, std::vector<LoopStep>& steps);

/// Appends the loops on a cube in a cell as marching cubes finds them, from its corners, with only the crossings on its
/// edges. Each step spans a whole edge of the cube.
void trace_by_corners(const SampledCell& cell, glm::ivec3 corner, int side, std::vector<LoopStep>& steps);

/// Whether the surface in a cell is a disc for each loop through the cell's edges, with no long detour on a face. Any
/// other cell holds something thin, such as a wire or the rim of a sheet, and has to be meshed on its lattice.
[[nodiscard]] bool is_plain(const SampledCell& cell);

}  // namespace fieldstone::exchange

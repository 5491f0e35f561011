#pragma once

// The cases of marching cubes (Lorensen and Cline, 1987), derived from how each face of the cube is cut. Solid corners
// that lie diagonally on a face are always kept apart, so neighbouring cubes agree and the surface is a manifold.

#include <vector>

#include "exchange/surface/cube.h"

namespace fieldstone::exchange {

/// Where the edge from a solid corner to an empty one leaves the solid; or a solid corner itself, given twice.
struct CubePoint {
    int inside = 0;
    int outside = 0;

    friend bool operator==(CubePoint, CubePoint) = default;
};

/// A polygon's corners, anticlockwise as seen from outside the solid.
using CubePolygon = std::vector<CubePoint>;

struct CubeCut {
    std::vector<CubePolygon> loops;                               ///< the surface within the cube
    std::array<std::vector<CubePolygon>, all_faces.size()> caps;  ///< the solid parts of each face; they are convex
};

[[nodiscard]] const CubeCut& cut_of(unsigned solid_corners);

}  // namespace fieldstone::exchange

#pragma once

// Finding the walls of a solid that are too thin, with rays that go inwards from a sample of its surface.

#include "exchange/print/solid.h"

namespace fieldstone::exchange {

/// Lengths are in blocks.
struct ThinWalls {
    double share = 0;     ///< of the surface
    double thinnest = 0;  ///< the least thickness found
    glm::dvec3 place{};   ///< where that is
};

struct WallSurvey {
    double least_thickness = 0;
    double area = 0;  ///< of the solid's surface
    float gap = 0;    ///< the box's `finest_detail`

    /// Triangles that are nearer to each other than this are one side, which overlaps itself near a sharp edge.
    double least_distance = 0;

    /// The sides of the box, if its faces may have cut the solid at any angle.
    std::optional<glm::vec3> cutting_box;
};

/// A wall has two sides that are about parallel, so the edge of a wedge is none. The sample has at most about 100,000
/// points, and so a very large solid may have a small thin feature that none falls on.
[[nodiscard]] ThinWalls find_thin_walls(const Solid& solid, const WallSurvey& survey);

}  // namespace fieldstone::exchange

#pragma once

#include "exchange/simplify/triangle_tree.h"
#include "exchange/smooth/shape_program.h"
#include "exchange/smooth/smooth_grid.h"

namespace fieldstone::exchange {

/// What is left of a region's ground when only a wall is kept. Its thickness is a true distance from a first mesh of
/// the ground, and so is even whatever the formula's slope. Points count from the lowest corner of the exported box.
struct Wall {
    /// A round hole from a cavity to the outside.
    struct Drain {
        glm::dvec3 from;
        glm::dvec3 to;
        double radius = 0;
    };

    /// A box that is not hollowed, around a cavity too small to be worth a drain.
    struct Plug {
        glm::dvec3 low;
        glm::dvec3 high;
    };

    const ShapeProgram& program;
    Region meshed;      ///< for a surface its box is larger, so that a sheet goes on straight to the faces
    glm::dvec3 origin;  ///< the exported box's lowest corner, from that of `meshed`
    TriangleTree surface;
    double thickness = 0;
    double spacing = 0;     ///< of the grid on which distances are measured
    bool is_sheet = false;  ///< a sheet has the surface in its middle; any other wall lies within the ground
    std::vector<Drain> drains;
    std::vector<Plug> plugs;
};

/// A surface that leaves the box becomes a sheet. A closed surface or a solid is hollowed, with a drain at the bottom
/// of each cavity. The program must outlive the result. It holds a mesh of the whole ground, and throws `Error` if that
/// is too large.
[[nodiscard]] std::unique_ptr<const Wall> plan_wall(const ExportJob& job, const ShapeProgram& program,
                                                    const SmoothGrid& grid, double thickness);

}  // namespace fieldstone::exchange

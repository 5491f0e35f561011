#pragma once

#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

#include "exchange/surface/surface.h"

namespace fieldstone::exchange {

/// The cells in which a smooth surface is found. Points count from the box's lowest corner, and the first cell has that
/// corner in its middle. At a detail of 1, the corners of the cells are thus the centres of the blocks.
///
/// Each cell is sampled on a finer *lattice*. Its steps are odd in number, so that none ends on a face of a block.
struct SmoothGrid {
    static constexpr int steps = 7;

    SmoothGrid(const Box& box, double detail)
        : size(dimensions_of(box)),
          cell(1 / detail),
          margin(std::bit_ceil(static_cast<unsigned>(std::max({size.x, size.y, size.z, 256.0}))) / 0x1p20) {}

    /// How many cells there are along each axis. The last corners lie beyond the box.
    [[nodiscard]] glm::ivec3 cells() const { return glm::ceil(size / cell + 0.5); }

    [[nodiscard]] double coordinate_at(int step) const { return (step / static_cast<double>(steps) - 0.5) * cell; }

    [[nodiscard]] glm::dvec3 point_at(glm::ivec3 step) const {
        return {coordinate_at(step.x), coordinate_at(step.y), coordinate_at(step.z)};
    }

    [[nodiscard]] bool contains(double coordinate, int axis) const { return coordinate > 0 && coordinate < size[axis]; }

    [[nodiscard]] bool contains(glm::dvec3 point) const {
        return contains(point.x, 0) && contains(point.y, 1) && contains(point.z, 2);
    }

    [[nodiscard]] glm::dvec3 clamped(glm::dvec3 point) const { return glm::clamp(point, glm::dvec3(0), size); }

    glm::dvec3 size;  ///< the sides of the box
    double cell;      ///< the side of a cell
    double margin;    ///< vertices that are so far apart stay apart as floats, at any scale

    bool finds_thin_parts = true;  ///< otherwise only the corners of the cells count
};

}  // namespace fieldstone::exchange

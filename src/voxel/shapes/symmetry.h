#pragma once

#include <string>
#include <string_view>

#include "voxel/shapes/geometry.h"

namespace fieldstone::shapes {

/// One of the eight ways to lay a cell down again: mirrored from east to west or not, and then turned.
struct Symmetry {
    int turns = 0;  ///< quarter turns, clockwise as seen from above, from 0 to 3
    bool mirrors = false;

    [[nodiscard]] glm::ivec3 operator()(glm::ivec3 point) const;
    [[nodiscard]] SmallBox operator()(const SmallBox& box) const;

    /// A property's name or value with its directions, axes and hands changed: `inner_left`, `north_east` or `x`.
    [[nodiscard]] std::string operator()(std::string_view words) const;
};

}  // namespace fieldstone::shapes

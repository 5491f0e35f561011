#pragma once

// Turning the motion of a pointer into motion in the world. Every ray's direction here has a length of 1.

#include <optional>

#include "fieldstone/physics.h"

namespace fieldstone::sandbox {

/// Where a ray meets the plane through a point; nothing if that is behind it, or very much further off than the point.
[[nodiscard]] std::optional<glm::dvec3> point_on_plane(const Ray& ray, glm::dvec3 through, glm::dvec3 normal);

/// Measures how far a pointer has moved along a line through a point, from where it was at first.
class AxisDrag {
public:
    AxisDrag(const Ray& first, glm::dvec3 through, Face towards);

    /// In whole blocks, towards the face.
    [[nodiscard]] int distance(const Ray& ray) const;

private:
    [[nodiscard]] double place_of(const Ray& ray) const;

    glm::dvec3 through_;
    glm::dvec3 direction_;  ///< the face's, or up the screen if the player looks along that
    double farthest_;
    double start_ = 0;
};

}  // namespace fieldstone::sandbox

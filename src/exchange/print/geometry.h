#pragma once

// The little geometry of triangles that measuring and checking a print needs. Doubles hold it without much rounding.

#include <array>
#include <limits>
#include <optional>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

namespace fieldstone::exchange {

/// An axis-aligned bounding box, which starts empty.
struct Aabb {
    glm::vec3 low{std::numeric_limits<float>::max()};
    glm::vec3 high{std::numeric_limits<float>::lowest()};

    void add(glm::vec3 point) { add(Aabb{point, point}); }

    void add(const Aabb& other) {
        low = glm::min(low, other.low);
        high = glm::max(high, other.high);
    }

    [[nodiscard]] bool is_empty() const { return low.x > high.x; }
    [[nodiscard]] glm::dvec3 size() const { return glm::dvec3(high) - glm::dvec3(low); }
    [[nodiscard]] double longest_side() const { return glm::max(size().x, glm::max(size().y, size().z)); }

    [[nodiscard]] bool overlaps(const Aabb& other) const {
        return low.x <= other.high.x && other.low.x <= high.x && low.z <= other.high.z && other.low.z <= high.z &&
               low.y <= other.high.y && other.low.y <= high.y;
    }
};

/// A triangle, anticlockwise as seen from outside.
struct SolidFacet {
    std::array<glm::vec3, 3> corners{};

    [[nodiscard]] glm::dvec3 operator[](std::size_t corner) const { return corners[corner]; }
    [[nodiscard]] glm::dvec3 centre() const { return ((*this)[0] + (*this)[1] + (*this)[2]) / 3.0; }

    /// The area times the normal.
    [[nodiscard]] glm::dvec3 area() const { return 0.5 * glm::cross((*this)[1] - (*this)[0], (*this)[2] - (*this)[0]); }

    /// Zero for a triangle without an area.
    [[nodiscard]] glm::dvec3 normal() const {
        const glm::dvec3 outwards = area();
        return outwards == glm::dvec3(0) ? outwards : glm::normalize(outwards);
    }

    /// The distance from the longest edge to the corner across from it.
    [[nodiscard]] double height() const;

    /// The triangle's share of the volume within a closed mesh.
    [[nodiscard]] double volume() const { return glm::dot((*this)[0], area()) / 3; }

    [[nodiscard]] Aabb bounds() const {
        return {glm::min(corners[0], glm::min(corners[1], corners[2])),
                glm::max(corners[0], glm::max(corners[1], corners[2]))};
    }

    /// Whether the triangle lies in a face of the box from the origin to `size`.
    [[nodiscard]] bool lies_on_box(glm::vec3 size) const;

    /// How far along a segment, from 0 to 1, the segment touches the triangle. One in the triangle's plane never does.
    [[nodiscard]] std::optional<double> crossing(glm::dvec3 from, glm::dvec3 to) const;

    /// Whether a ray from a point crosses the triangle. The ray always has the same direction, which is along no axis.
    [[nodiscard]] bool is_on_ray_from(glm::dvec3 point) const {
        return crossing(point, point + glm::dvec3(31'415.9, 27'182.8, 14'142.1)).has_value();
    }
};

/// A new triangle is flipped if the dot product of its normal and the old surface's is no more than this.
inline constexpr double least_agreement_of_normals = 0.1;

/// Two neighbours lie folded on each other if the dot product of their normals is below this.
inline constexpr double agreement_of_folded = -0.999;

/// The axis of a vector's largest component.
[[nodiscard]] inline int longest_axis(glm::dvec3 vector) {
    const glm::dvec3 size = glm::abs(vector);
    const int wider = size.x >= size.y ? 0 : 1;
    return size[wider] >= size.z ? wider : 2;
}

}  // namespace fieldstone::exchange

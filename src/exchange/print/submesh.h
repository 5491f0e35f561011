#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "exchange/print/geometry.h"

namespace fieldstone::exchange {

/// The vertices of a triangle.
using CornerIds = std::array<std::uint32_t, 3>;

[[nodiscard]] inline SolidFacet facet_of(std::span<const glm::vec3> positions, const CornerIds& corners) {
    return {{positions[corners[0]], positions[corners[1]], positions[corners[2]]}};
}

/// Whether an edge of either triangle touches the other one, with which the edge shares no vertex.
[[nodiscard]] bool triangles_cross(std::span<const glm::vec3> positions, const CornerIds& a, const CornerIds& b);

/// Some triangles of a mesh, with only their own vertices.
struct Submesh {
    Submesh(std::span<const glm::vec3> all_positions, std::vector<CornerIds> some);

    /// A triangle with the vertices' numbers in the whole mesh.
    [[nodiscard]] CornerIds in_whole(const CornerIds& corners) const {
        return {origins[corners[0]], origins[corners[1]], origins[corners[2]]};
    }

    std::vector<glm::vec3> positions;
    std::vector<std::uint32_t> origins;
    std::vector<CornerIds> triangles;
};

/// The triangles around each vertex.
class Fans {
public:
    /// A triangle as seen from one of its vertices.
    struct Blade {
        std::uint32_t triangle = 0;
        std::uint32_t next = 0;      ///< the vertex that follows
        std::uint32_t previous = 0;  ///< the vertex that precedes
    };

    Fans(std::size_t vertices, std::span<const CornerIds> triangles);

    [[nodiscard]] std::span<const Blade> around(std::uint32_t vertex) const {
        return std::span(blades_).subspan(starts_[vertex], starts_[vertex + 1] - starts_[vertex]);
    }

    /// A triangle in which `to` follows `from`; null if there is none.
    [[nodiscard]] const Blade* along(std::uint32_t from, std::uint32_t to) const;

    /// Whether the triangles around a vertex are one closed fan of at least three.
    [[nodiscard]] bool is_manifold_at(std::uint32_t vertex) const;

private:
    std::vector<std::uint32_t> starts_;
    std::vector<Blade> blades_;
};

}  // namespace fieldstone::exchange

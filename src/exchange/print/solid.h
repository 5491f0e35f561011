#pragma once

// A closed mesh on its way to a printer. Positions are in blocks from the box's lowest corner, with Y up.

#include <functional>
#include <span>
#include <vector>

#include "exchange/print/geometry.h"
#include "exchange/surface/surface.h"

namespace fieldstone::exchange {

/// Some of a solid's triangles, which share the vertices that have the same position.
struct SolidPart {
    std::vector<glm::vec3> positions;
    std::vector<std::uint32_t> indices;
    std::vector<std::uint32_t> colours;  ///< for each triangle, or empty for a solid without colours

    /// For each triangle, its *component*: the triangles of one part that their vertices connect.
    std::vector<std::uint32_t> components;

    std::size_t shell_triangles = 0;  ///< how many of the last triangles are those of shaped blocks

    [[nodiscard]] std::size_t triangles() const { return indices.size() / 3; }
    [[nodiscard]] std::size_t first_shell() const { return triangles() - shell_triangles; }

    [[nodiscard]] SolidFacet facet(std::size_t triangle) const {
        const std::uint32_t* const corners = &indices[3 * triangle];
        return {{positions[corners[0]], positions[corners[1]], positions[corners[2]]}};
    }
};

using SolidVisitor = std::function<void(const SolidPart&)>;

/// Visits each part of a solid, which need not fit in memory. Every call gives the same parts.
using Solid = std::function<void(const SolidVisitor&)>;

/// What a solid, or some of it, amounts to.
struct SolidMeasures {
    Aabb bounds;
    std::uint64_t triangles = 0;
    double area = 0;
    double volume = 0;  ///< negative for a cavity

    /// A shell counts with the volume that it had before it was enlarged by `gap`s to overlap its neighbours.
    void add(const SolidPart& part, std::size_t triangle, float gap);
    void add(const SolidMeasures& other);
};

/// A section's triangles as a part. Its components are numbered from 0.
[[nodiscard]] SolidPart solid_part_of(const formats::Patches& patches, bool has_colours);

/// The triangles of a part whose components `is_wanted` accepts.
[[nodiscard]] SolidPart components_among(const SolidPart& part, const std::function<bool(std::uint32_t)>& is_wanted);

}  // namespace fieldstone::exchange

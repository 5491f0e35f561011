#pragma once

// A mesh in the form in which it is simplified: its triangles share their points, whatever their materials and tiles.

#include <glm/ext/vector_int3_sized.hpp>

#include "exchange/surface/surface.h"

namespace fieldstone::exchange::scene {

/// What a triangle is made of, and where it belongs.
struct Facet {
    Block block;
    std::uint16_t tile = 0;
    bool is_under_water = false;

    /// A number that is equal for facets whose border need not be kept. Colours that are close count as one.
    [[nodiscard]] std::uint32_t paint() const;
};

/// How the full mesh looked at a point.
struct Shading {
    std::array<glm::i16vec3, 3> normals{};  ///< one for each side of a sharp edge or corner; the rest are zero
    std::uint32_t colour = 0;

    void add_normal(glm::i16vec3 normal);
};

struct FacetMesh {
    std::vector<glm::vec3> positions;
    std::vector<Shading> shadings;  ///< for each position
    std::vector<std::uint32_t> indices;
    std::vector<Facet> facets;  ///< for each triangle

    /// Points of the full mesh, by which the error is measured.
    std::vector<glm::vec3> samples;

    [[nodiscard]] std::size_t size() const { return facets.size(); }
    [[nodiscard]] glm::vec3 corner(std::size_t triangle, std::size_t i) const {
        return positions[indices[3 * triangle + i]];
    }

    /// Adds a patch of a scene's surface. Without its normals, the triangles will be shaded flat.
    void add(const Material& material, const Patch& patch, std::uint32_t tile, bool keeps_normals);

    void append(const FacetMesh& other);

    /// Joins the points that have the same position, and drops unused points and triangles that have a point twice.
    void weld();

    /// A mesh of some of the triangles, without samples.
    [[nodiscard]] FacetMesh part(std::span<const std::uint32_t> triangles) const;

    /// Adds the triangles with their textures. Their vertices are not shared yet.
    void add_to(formats::Patches& patches) const;
};

inline constexpr std::uint32_t no_neighbour = ~0U;

/// For the edge that starts at each of the indices, the triangle on its other side.
[[nodiscard]] std::vector<std::uint32_t> neighbours_of(const FacetMesh& mesh);

/// The place among the indices at which the edge that starts at `corner` ends.
[[nodiscard]] constexpr std::size_t next_corner(std::size_t corner) {
    return corner % 3 == 2 ? corner - 2 : corner + 1;
}

}  // namespace fieldstone::exchange::scene

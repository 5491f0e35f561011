#pragma once

// Checking what meshoptimizer has made of a patch of a closed manifold, since it promises nothing about the result.

#include "exchange/print/submesh.h"

namespace fieldstone::exchange {

/// A patch of a solid with all that is near it.
struct PatchContext {
    /// The patch's triangles come first. The others are all that touch the box around the patch.
    Submesh mesh;
    std::size_t patch_triangles = 0;

    std::vector<glm::vec3> other_surfaces;  ///< a point on each other patch in that box
    double least_height = 0;                ///< a new triangle that is narrower than this is a sliver

    [[nodiscard]] std::span<const CornerIds> patch() const { return std::span(mesh.triangles).first(patch_triangles); }
    [[nodiscard]] std::span<const CornerIds> others() const {
        return std::span(mesh.triangles).subspan(patch_triangles);
    }
};

struct CollapseFlaws {
    std::vector<std::uint32_t>
        vertices;  ///< of the triangles that are not manifold, or are slivers, flipped or crossed

    /// Whether a hole was closed, or a surface vanished, turned inside out or passed over another.
    bool has_changed_topology = false;
};

class CollapseCheck {
public:
    /// The context must outlive the check.
    explicit CollapseCheck(const PatchContext& context);

    /// Removes the slivers from a simplified patch by flipping their longest edges, where it can.
    void flip_slivers(std::vector<CornerIds>& patch) const;

    /// What would be wrong with the solid if these triangles took the patch's place.
    [[nodiscard]] CollapseFlaws flaws_of(std::span<const CornerIds> patch) const;

private:
    [[nodiscard]] SolidFacet facet(const CornerIds& corners) const { return facet_of(near_.mesh.positions, corners); }
    [[nodiscard]] std::vector<CornerIds> with_others(std::span<const CornerIds> patch) const;
    [[nodiscard]] bool is_new(const CornerIds& corners) const;
    [[nodiscard]] bool is_sliver(const CornerIds& corners) const;
    [[nodiscard]] CornerIds from_longest_edge(CornerIds corners) const;
    [[nodiscard]] bool is_flipped(const CornerIds& corners, std::span<const CornerIds> all, const Fans& fans) const;
    [[nodiscard]] std::vector<std::uint32_t> crossed_vertices(std::span<const CornerIds> all) const;
    [[nodiscard]] bool keeps_sides(std::span<const CornerIds> patch) const;

    const PatchContext& near_;
    Fans old_fans_;
    std::vector<glm::dvec3> old_normals_;
    std::vector<std::uint32_t> patch_vertices_;
    bool is_closed_ = true;  ///< whether the patch is a whole surface
};

}  // namespace fieldstone::exchange

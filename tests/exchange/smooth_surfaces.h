#pragma once

#include "exchange/manifold.h"
#include "exchange/meshes.h"
#include "exchange/simplify/triangle_tree.h"
#include "exchange/surface/surface.h"

namespace fieldstone::testing {

/// A whole smooth surface, in the coordinates of the world.
struct SmoothMesh {
    SmoothMesh(const Region& region, const exchange::SmoothOptions& options = {}) {
        Progress progress;
        const std::filesystem::path no_file;
        const ExportOptions defaults;
        const exchange::ExportJob job{region, no_file, defaults, progress};
        const auto surface = make_smooth_surface(job, options);
        surface->mesh({.size = surface->sections()}, 0, [&](exchange::SectionMesh section) {
            return [&, patch = std::move(section.patches[{}])] { add(patch, corner_of(region.box.min)); };
        });
    }

    void add(const formats::Patch& patch, glm::dvec3 origin) {
        for (std::size_t i = 0; i < patch.indices.size(); ++i) {
            const MeshVertex& vertex = patch.vertices[patch.indices[i]];
            (i % 3 == 0 ? triangles.emplace_back() : triangles.back())[i % 3] = origin + glm::dvec3(vertex.position);
            normals.emplace_back(vertex.normal);
        }
    }

    [[nodiscard]] double volume() const { return volume_within(triangles); }

    /// Vertices less edges plus faces: 2 for each closed piece, less 2 for each hole through one.
    [[nodiscard]] int euler_characteristic() const {
        std::set<std::array<double, 3>> vertices;
        for (const Triangle& triangle : triangles) {
            for (const glm::dvec3 corner : triangle) {
                vertices.insert({corner.x, corner.y, corner.z});
            }
        }
        return static_cast<int>(vertices.size()) - static_cast<int>(triangles.size()) / 2;
    }

    /// The triangles that pass a test.
    [[nodiscard]] exchange::TriangleTree tree(const std::function<bool(const Triangle&)>& passes = {}) const {
        std::vector<glm::vec3> positions;
        std::vector<std::uint32_t> indices;
        for (const Triangle& triangle : triangles) {
            for (int i = 0; i < 3 && (!passes || passes(triangle)); ++i) {
                indices.push_back(static_cast<std::uint32_t>(positions.size()));
                positions.emplace_back(triangle[i]);
            }
        }
        return {positions, indices};
    }

    std::vector<Triangle> triangles;
    std::vector<glm::dvec3> normals;  ///< three for each triangle
};

inline float distance_to(const exchange::TriangleTree& tree, glm::dvec3 point) {
    return tree.nearest(point, 99).value_or(exchange::TriangleTree::Nearest{.distance = 99}).distance;
}

inline glm::dvec3 centre_of(const Triangle& triangle) {
    return (triangle[0] + triangle[1] + triangle[2]) / 3.0;
}

}  // namespace fieldstone::testing

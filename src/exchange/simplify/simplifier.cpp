#include "exchange/simplify/simplifier.h"

#include <algorithm>

#include <meshoptimizer.h>

namespace fieldstone::exchange {
namespace {

/// Vertices are compared as bytes.
template <typename Vertex>
void weld_equal(std::vector<Vertex>& vertices, std::vector<std::uint32_t>& indices) {
    std::vector<std::uint32_t> places(vertices.size());
    std::vector<Vertex> welded(meshopt_generateVertexRemap(places.data(), indices.data(), indices.size(),
                                                           vertices.data(), vertices.size(), sizeof(Vertex)));
    meshopt_remapVertexBuffer(welded.data(), vertices.data(), vertices.size(), sizeof(Vertex), places.data());
    meshopt_remapIndexBuffer(indices.data(), indices.data(), indices.size(), places.data());
    vertices = std::move(welded);
}

}  // namespace

Simplified simplify(std::span<const glm::vec3> positions, std::span<const std::uint32_t> indices,
                    const SimplifyGoal& goal) {
    if (indices.size() / 3 <= goal.triangles) {
        return {{indices.begin(), indices.end()}};
    }
    const double extent = meshopt_simplifyScale(&positions[0].x, positions.size(), sizeof(glm::vec3));
    Simplified result{std::vector<std::uint32_t>(indices.size())};
    float error = 0;
    result.indices.resize(meshopt_simplify(result.indices.data(), indices.data(), indices.size(), &positions[0].x,
                                           positions.size(), sizeof(glm::vec3), 3 * goal.triangles,
                                           static_cast<float>(std::min(goal.most_error / extent, 1.0)),
                                           goal.keeps_border ? meshopt_SimplifyLockBorder : 0, &error));
    result.indices.shrink_to_fit();
    result.error = error * extent;
    return result;
}

void weld(std::vector<glm::vec3>& positions, std::vector<std::uint32_t>& indices) {
    weld_equal(positions, indices);
}

void weld(std::vector<MeshVertex>& vertices, std::vector<std::uint32_t>& indices) {
    weld_equal(vertices, indices);
}

}  // namespace fieldstone::exchange

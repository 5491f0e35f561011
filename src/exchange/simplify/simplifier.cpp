#include "exchange/simplify/simplifier.h"

#include <algorithm>

#include <meshoptimizer.h>

namespace fieldstone::exchange {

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
    std::vector<std::uint32_t> places(positions.size());
    std::vector<glm::vec3> welded(meshopt_generateVertexRemap(places.data(), indices.data(), indices.size(),
                                                              positions.data(), positions.size(), sizeof(glm::vec3)));
    meshopt_remapVertexBuffer(welded.data(), positions.data(), positions.size(), sizeof(glm::vec3), places.data());
    meshopt_remapIndexBuffer(indices.data(), indices.data(), indices.size(), places.data());
    positions = std::move(welded);
}

}  // namespace fieldstone::exchange

#include "mesh/far_lean.h"

#include <algorithm>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace fieldstone::mesh {

glm::vec3 lean_of(const FarColumns& columns, Face face, glm::ivec3 middle) {
    std::array<double, sideways.size()> heights{};
    for (std::size_t side = 0; side < sideways.size(); ++side) {
        heights[side] = columns.skyline(glm::ivec2(middle.x, middle.z) + sideways[side]);
        if (std::abs(heights[side]) >= world_limit) {
            return {};
        }
    }
    const glm::vec3 slope =
        glm::normalize(glm::dvec3(heights[0] - heights[1], 2 * columns.tile().stride(), heights[2] - heights[3]));
    const glm::vec3 normal = normal_of(face);
    const float share = std::min(0.05f + 0.2f * static_cast<float>(columns.tile().level), 0.7f);
    return glm::clamp(glm::dot(slope, normal) < -0.3f ? glm::vec3(0) : share * (slope - normal), -1.0f, 1.0f);
}

}  // namespace fieldstone::mesh

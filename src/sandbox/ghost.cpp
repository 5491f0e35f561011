#include "sandbox/ghost.h"

#include <glm/geometric.hpp>

#include "base/coordinates.h"

namespace fieldstone::sandbox {

void add_quad(MeshPart& part, const std::array<glm::vec3, 4>& corners) {
    const auto first = static_cast<std::uint32_t>(part.vertices.size());
    const glm::vec3 normal = glm::normalize(glm::cross(corners[2] - corners[0], corners[3] - corners[1]));
    for (const glm::vec3 corner : corners) {
        part.vertices.push_back({corner, normal});
    }
    part.indices.insert(part.indices.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
}

void add_cuboid(MeshPart& part, glm::vec3 middle, glm::vec3 half_size) {
    for (const Face face : all_faces) {
        const glm::vec3 out = normal_of(face);
        const glm::vec3 right = normal_of(face_on((axis_of(face) + 1) % 3, /*positive=*/true));
        const glm::vec3 up = glm::cross(out, right);
        const auto corner = [&](float x, float y) { return middle + (out + x * right + y * up) * half_size; };
        add_quad(part, {corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)});
    }
}

}  // namespace fieldstone::sandbox

#pragma once

#include <array>
#include <memory>
#include <vector>

#include <glm/mat4x4.hpp>

#include "fieldstone/region.h"

namespace fieldstone::sandbox {

/// Triangles that never change. A front end uploads each mesh once, and keeps it while anything else holds it.
using GhostMesh = std::shared_ptr<const std::vector<MeshPart>>;

/// A mesh that is drawn see-through over the world, such as blocks that are not there yet or a tool's handle.
struct Ghost {
    GhostMesh mesh;
    glm::dvec3 position{};          ///< of the mesh's origin in the world
    glm::mat4 transform{1};         ///< from the mesh's coordinates to blocks relative to `position`
    std::uint32_t tint = 0xffffff;  ///< multiplies its colours, as 0xrrggbb
    float opacity = 0.85f;
};

/// Adds a white quad, whose corners go anticlockwise as seen from outside.
void add_quad(MeshPart& part, const std::array<glm::vec3, 4>& corners);

void add_cuboid(MeshPart& part, glm::vec3 middle, glm::vec3 half_size);

}  // namespace fieldstone::sandbox

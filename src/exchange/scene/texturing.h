#pragma once

// Textures on triangles that are not the faces of cubes.

#include "exchange/surface/surface.h"

namespace fieldstone::exchange::scene {

using Corners = std::array<MeshVertex, 3>;

/// The unit normal of a triangle's plane. It points up if the triangle has no area.
[[nodiscard]] glm::vec3 plane_normal(glm::vec3 a, glm::vec3 b, glm::vec3 c);

/// Adds a triangle of a block's material, with the texture projected along the axis that it faces most. The corners
/// keep their positions, normals and colours.
void add_textured_triangle(formats::Patches& patches, Corners corners, Block block);

/// Makes the triangles of each patch share their equal vertices.
void share_vertices(formats::Patches& patches);

}  // namespace fieldstone::exchange::scene

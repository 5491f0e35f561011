#include "exchange/scene/texturing.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "exchange/cubes/block_faces.h"
#include "exchange/simplify/simplifier.h"
#include "voxel/shapes/turned_cubes.h"

namespace fieldstone::exchange::scene {
namespace {

Face face_towards(glm::vec3 normal) {
    const glm::vec3 size = glm::abs(normal);
    if (size.y >= std::max(size.x, size.z)) {
        return normal.y > 0 ? Face::pos_y : Face::neg_y;
    }
    if (size.x >= size.z) {
        return normal.x > 0 ? Face::pos_x : Face::neg_x;
    }
    return normal.z > 0 ? Face::pos_z : Face::neg_z;
}

}  // namespace

glm::vec3 plane_normal(glm::vec3 a, glm::vec3 b, glm::vec3 c) {
    const glm::dvec3 normal = glm::cross(glm::dvec3(b - a), glm::dvec3(c - a));
    const double length = glm::length(normal);
    return length > 0 ? glm::vec3(normal / length) + 0.0f : glm::vec3(0, 1, 0);  // adding zero makes a zero positive
}

void add_textured_triangle(formats::Patches& patches, Corners corners, Block block) {
    // The side of a block of grass would be stripes on a slope, so only a wall shows it.
    constexpr float steepest_top = 0.05f;
    const glm::vec3 normal = plane_normal(corners[0].position, corners[1].position, corners[2].position);
    const Face face = face_towards(normal);
    const bool is_slope = normal.y > steepest_top && shapes::orientation_of(block) == 0;
    const Material material = Material::of(block, is_slope ? Face::pos_y : face);
    const texture::TextureAxes axes = texture_axes_on(block, face);
    for (MeshVertex& corner : corners) {
        const glm::vec2 uv(glm::dot(corner.position, axes.right), -glm::dot(corner.position, axes.up));
        corner.uv = material.is_plain() ? glm::vec2(0) : uv + 0.0f;
    }
    patches[material].add_polygon(corners);
}

void share_vertices(formats::Patches& patches) {
    for (auto& [material, patch] : patches) {
        weld(patch.vertices, patch.indices);
    }
}

}  // namespace fieldstone::exchange::scene

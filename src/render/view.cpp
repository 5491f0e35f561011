#include "render/view.h"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

namespace fieldstone::render {
namespace {

glm::dmat4 clip_matrix(const Camera& camera, glm::ivec2 size, int view_distance) {
    const double aspect = static_cast<double>(size.x) / size.y;
    const double half_height = std::tan(glm::radians(camera.field_of_view) / 2);
    const double near = View::near_reach / glm::length(glm::dvec3(half_height * aspect, half_height, 1));
    const double far = view_distance + 4.0 * chunk_size;

    const glm::dmat4 projection = glm::perspective(glm::radians(camera.field_of_view), aspect, near, far);
    const glm::dmat4 pitched = glm::rotate(projection, glm::radians(-camera.look.pitch), glm::dvec3(1, 0, 0));
    return glm::rotate(pitched, glm::radians(camera.look.yaw), glm::dvec3(0, 1, 0));
}

}  // namespace

View::View(const Camera& camera, glm::ivec2 size, int view_distance)
    : block(block_containing(camera.eye)),
      eye(camera.eye - corner_of(block)),
      to_clip(clip_matrix(camera, size, view_distance)),
      distance(static_cast<float>(view_distance)),
      pixels_per_block(size.y / (2 * std::tan(glm::radians(camera.field_of_view) / 2))) {}

}  // namespace fieldstone::render

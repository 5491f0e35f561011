#include "render/view.h"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/matrix_access.hpp>

namespace fieldstone::render {
namespace {

DepthRanges ranges_for(const Camera& camera, const Framing& framing) {
    const glm::dvec2 corner = framing.is_parallel ? glm::dvec2(0) : glm::max(-framing.low, framing.high);
    const double to_corner = glm::length(glm::dvec3(corner, 1));
    const glm::ivec3 block = corner_of(block_containing(camera.eye));
    return {-(block & (DepthRanges::cube - 1)) - DepthRanges::cube, static_cast<float>(View::near_reach / to_corner),
            static_cast<float>(0.95 * DepthRanges::cube / to_corner)};
}

glm::dmat4 projection_for(const Framing& framing, double start, int view_distance) {
    const auto& [low, high, is_parallel] = framing;
    if (is_parallel) {
        const double reach = view_distance + 4 * chunk_size;
        return glm::ortho(low.x, high.x, low.y, high.y, -reach, reach);
    }
    glm::dmat4 projection = glm::frustum(low.x, high.x, low.y, high.y, 1.0, 2.0);
    projection[2].z = 0;  // infinity is half way through the depth buffer
    projection[3].z = -start;
    return projection;
}

glm::mat4 sides_of(const glm::mat4& to_clip) {
    const glm::vec4 w = row(to_clip, 3);
    return glm::transpose(
        glm::mat4(w + row(to_clip, 0), w - row(to_clip, 0), w + row(to_clip, 1), w - row(to_clip, 1)));
}

}  // namespace

Framing Framing::of(const Camera& camera, glm::ivec2 size) {
    const double half_height = std::tan(glm::radians(camera.field_of_view) / 2);
    const glm::dvec2 half(half_height * size.x / size.y, half_height);
    return {-half, half};
}

glm::dmat4 view_projection(const glm::dmat4& projection, Look look, double roll) {
    const glm::dmat4 rolled = glm::rotate(projection, glm::radians(roll), glm::dvec3(0, 0, 1));
    const glm::dmat4 pitched = glm::rotate(rolled, glm::radians(-look.pitch), glm::dvec3(1, 0, 0));
    return glm::rotate(pitched, glm::radians(look.yaw), glm::dvec3(0, 1, 0));
}

View::View(const Camera& camera, glm::ivec2 size, int view_distance, const Framing& framing)
    : block(block_containing(camera.eye)),
      ranges(ranges_for(camera, framing)),
      eye(camera.eye - corner_of(block)),
      to_clip(view_projection(projection_for(framing, ranges.inner_start, view_distance), camera.look, camera.roll)),
      distance(static_cast<float>(view_distance)),
      pixels_per_block(size.y / (framing.high.y - framing.low.y)),
      sides(sides_of(to_clip)),
      is_parallel(framing.is_parallel),
      viewpoint(is_parallel ? glm::vec3(-1e9 * camera.look.direction()) : eye) {}

bool View::is_inner(glm::vec3 origin, float side) const {
    const glm::vec3 from_box = origin - ranges.inner_low;
    return std::max({from_box.x, from_box.y, from_box.z}) < 3 * DepthRanges::cube &&
           std::min({from_box.x, from_box.y, from_box.z}) > -side;
}

DepthRange View::depth_range_of(glm::vec3 origin, glm::vec3 size) const {
    const glm::vec3 low = origin - ranges.inner_low;
    const glm::vec3 high = low + size;
    constexpr float side = 3 * DepthRanges::cube;
    if (is_parallel || (std::min({low.x, low.y, low.z}) >= 0 && std::max({high.x, high.y, high.z}) <= side)) {
        return DepthRange::inner;
    }
    const bool is_outside = std::max({low.x, low.y, low.z}) > side || std::min({high.x, high.y, high.z}) < 0;
    return is_outside ? DepthRange::outer : DepthRange::both;
}

}  // namespace fieldstone::render

#include "render/shadow_cascades.h"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

namespace fieldstone::render {
namespace {

constexpr double first_radius = 16;
constexpr double growth = 3.2;
constexpr float furthest_caster = 1024;

/// How much of its radius a cascade's centre lies ahead of the eye.
constexpr double lead = 0.55;

}  // namespace

ShadowCascades::ShadowCascades(const Camera& camera, glm::dvec3 towards_light, float view_distance,
                               const Effects& effects) {
    const glm::dvec3 right = glm::normalize(glm::cross(glm::dvec3(0, 1, 0), towards_light));
    const glm::dvec3 up = glm::cross(towards_light, right);
    const double depth_range = 2.0 * std::min(view_distance, furthest_caster) + 8 * chunk_size;
    to_light = glm::transpose(glm::dmat4(glm::dvec4(right, 0), glm::dvec4(up, 0),
                                         glm::dvec4(-towards_light / depth_range, 0.5), {0, 0, 0, 1}));

    const auto across = [&](glm::dvec3 point) { return glm::dvec2(glm::dot(point, right), glm::dot(point, up)); };
    double radius = first_radius;
    for (int index = 0; index < effects.shadow_cascades; ++index, radius *= growth) {
        const double texel = 2 * radius / effects.shadow_texels;
        const glm::dvec2 centre =
            glm::round(across(camera.eye + lead * radius * camera.look.direction()) / texel) * texel;
        cascades[index] = {centre - across(camera.eye), radius, texel};
    }
}

glm::mat4 ShadowCascades::to_clip(int index) const {
    const glm::vec4 cascade = cascades[index];
    glm::mat4 scaled(1 / cascade.z);
    scaled[2].z = 2;
    scaled[3] = {-cascade.x / cascade.z, -cascade.y / cascade.z, -1, 1};
    return scaled * to_light;
}

bool ShadowCascades::covers(int index, glm::vec3 origin, float side) const {
    const glm::vec2 middle = to_light * glm::vec4(origin + 0.5f * side, 1);
    return glm::distance(middle, glm::vec2(cascades[index])) < cascades[index].z + 0.87f * side;
}

}  // namespace fieldstone::render

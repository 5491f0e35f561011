#include "render/still/shadow_aim.h"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

namespace fieldstone::render {

glm::vec3 ShadowAim::turn(glm::vec3 towards_light) const {
    if (light_offset == glm::dvec2(0)) {
        return towards_light;
    }
    const glm::dvec3 middle = towards_light;
    const glm::dvec3 right = glm::normalize(glm::cross(glm::dvec3(0, 1, 0), middle));
    return glm::normalize(middle + light_offset.x * right + light_offset.y * glm::cross(middle, right));
}

/// Cascades that lie ahead along the light itself are centred on the eye.
Camera ShadowAim::camera(Camera of_frame, glm::dvec3 towards_light) const {
    of_frame.look = is_centred ? Look{glm::degrees(std::atan2(towards_light.x, -towards_light.z)),
                                      glm::degrees(std::asin(towards_light.y))}
                               : look.value_or(of_frame.look);
    return of_frame;
}

}  // namespace fieldstone::render

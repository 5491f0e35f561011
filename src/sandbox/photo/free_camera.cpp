#include "sandbox/photo/free_camera.h"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace fieldstone::sandbox {

void fly_camera(Camera& camera, const Intent& intent, Look turn, double blocks) {
    const double gain = std::min(camera.field_of_view / Camera().field_of_view, 1.0);
    camera.look.yaw = std::remainder(camera.look.yaw + gain * turn.yaw, 360.0);
    camera.look.pitch = std::clamp(camera.look.pitch + gain * turn.pitch, -90.0, 90.0);

    glm::dvec3 way = Look{camera.look.yaw, 0}.direction() * intent.forward +
                     Look{camera.look.yaw + 90, 0}.direction() * intent.right;
    way /= std::max(glm::length(way), 1.0);
    way.y = (intent.rise ? 1 : 0) - (intent.sink ? 1 : 0);
    constexpr double edge = world_limit - 2;
    camera.eye = glm::clamp(camera.eye + way * blocks * (intent.sprint ? 4.0 : 1.0), -edge, edge);
}

}  // namespace fieldstone::sandbox

#include "sound/heard.h"

#include <algorithm>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace fieldstone::sound {

double gain_at(double distance) {
    constexpr double full_within = 4;
    return full_within / std::max(distance, full_within) * (1 - glm::smoothstep(earshot / 2, earshot, distance));
}

double pan_of(glm::dvec3 offset, double yaw) {
    const double distance = glm::length(offset);
    return distance > 0 ? glm::dot(offset, Look{yaw + 90, 0}.direction()) / distance : 0;
}

}  // namespace fieldstone::sound

#include "fieldstone/geometry.h"

#include <cmath>

#include <glm/trigonometric.hpp>

namespace fieldstone {

BlockPos block_containing(glm::dvec3 point) {
    const auto cell = [](double coordinate) {
        const double inside = std::fmin(std::fmax(coordinate, -world_limit), world_limit);  // also replaces NaN
        return static_cast<std::int32_t>(std::floor(inside));
    };
    return {cell(point.x), cell(point.y), cell(point.z)};
}

glm::dvec3 Look::direction() const {
    const double level = std::cos(glm::radians(pitch));
    return {level * std::sin(glm::radians(yaw)), std::sin(glm::radians(pitch)), -level * std::cos(glm::radians(yaw))};
}

}  // namespace fieldstone

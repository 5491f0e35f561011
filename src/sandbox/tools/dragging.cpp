#include "sandbox/tools/dragging.h"

#include <cmath>

#include <glm/geometric.hpp>

namespace fieldstone::sandbox {
namespace {

double drag_limit(const Ray& ray, glm::dvec3 through) {
    return 6 * glm::distance(ray.origin, through) + 64;
}

}  // namespace

std::optional<glm::dvec3> point_on_plane(const Ray& ray, glm::dvec3 through, glm::dvec3 normal) {
    const double distance = glm::dot(through - ray.origin, normal) / glm::dot(ray.direction, normal);
    return distance > 0 && distance < drag_limit(ray, through) ? std::optional(ray.origin + ray.direction * distance)
                                                               : std::nullopt;
}

AxisDrag::AxisDrag(const Ray& first, glm::dvec3 through, Face towards)
    : through_(through), direction_(normal_of(towards)), farthest_(drag_limit(first, through)) {
    if (std::abs(glm::dot(direction_, first.direction)) > 0.94) {
        const glm::dvec3 up = glm::dvec3(0, 1, 0) - first.direction * first.direction.y;
        direction_ = glm::length(up) > 1e-6 ? glm::normalize(up) : glm::dvec3(0, 0, -1);
    }
    start_ = place_of(first);
}

int AxisDrag::distance(const Ray& ray) const {
    return static_cast<int>(std::lround(place_of(ray) - start_));
}

/// The place on the line that is nearest to the ray. Past the line's vanishing point, that is its far end.
double AxisDrag::place_of(const Ray& ray) const {
    const glm::dvec3 gap = through_ - ray.origin;
    const double cosine = glm::dot(direction_, ray.direction);
    const double along_ray = glm::dot(gap, ray.direction) - cosine * glm::dot(gap, direction_);
    if (along_ray <= 0 || cosine * cosine > 1 - 1e-9) {
        return std::copysign(farthest_, cosine);
    }
    const double place = (cosine * glm::dot(gap, ray.direction) - glm::dot(gap, direction_)) / (1 - cosine * cosine);
    return std::clamp(place, -farthest_, farthest_);
}

}  // namespace fieldstone::sandbox

#include "sandbox/relief_navigation.h"

#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include "base/coordinates.h"

namespace fieldstone::sandbox {
namespace {

/// The first point under the surface along a ray, found in steps that grow with the distance.
std::optional<glm::dvec3> first_hit(const Ray& ray, double reach, const SurfaceHeight& surface) {
    double travelled = 0;
    while (travelled < reach) {
        travelled += 0.1 + travelled / 2000;
        const glm::dvec3 point = ray.origin + ray.direction * travelled;
        const std::optional<double> height = surface({point.x, point.z});
        // Much further down, the ray has come in under the rim of a floating island.
        if (height && point.y <= *height && *height - point.y < 4 + travelled / 50) {
            return glm::dvec3(point.x, *height, point.z);
        }
    }
    return std::nullopt;
}

/// The top of the blocks near a point of the sampled surface.
glm::dvec3 feet_near(const Terrain& terrain, glm::dvec3 point) {
    constexpr glm::dvec3 leeway(0, 256, 0);
    std::optional<BlockPos> top;
    terrain.for_each_block({block_containing(point - leeway), block_containing(point + leeway)},
                           [&](BlockPos at, Block block) {
                               if (!block.is_plant() && (!top || at.y > top->y)) {
                                   top = at;
                               }
                           });
    return top ? corner_of(*top) + glm::dvec3(0.5, 1, 0.5) : point;
}

void frame_island(OrbitCamera& camera, const terrain::HeightSurvey::Island& island, const terrain::HeightSurvey& survey,
                  double base) {
    const double foot = survey.bottom.value_or(survey.sea.value_or(survey.lowest));
    const double span = survey.highest - foot;
    camera.centre = {island.centre.x, base + foot + (survey.bottom ? 0.5 : 0.05) * span, island.centre.y};
    camera.distance = std::max(1.9 * island.radius, (survey.bottom ? 1.4 : 2.2) * span) + 8;
}

/// Puts the camera far enough away for the hills to fit, and high enough to see over most of them.
void frame_landscape(OrbitCamera& camera, const terrain::HeightSurvey& survey, double base) {
    const double height = glm::mix(survey.nearby, survey.highest, 0.15f);
    camera.centre.y = base + height;
    // Trees show from the usual distances. Only land too tall for those is seen from further.
    const double span = survey.highest - std::min(survey.median, survey.sea.value_or(survey.lowest));
    camera.distance = std::max(std::clamp(2.5 * span, 160.0, 680.0), 3 * (span - 250));
    const double rise = std::clamp((survey.upland - height) / camera.distance + 0.25, 0.0, 0.8);
    camera.pitch = std::min(camera.pitch, -glm::degrees(std::asin(rise)));
}

}  // namespace

void frame_first_view(OrbitCamera& camera, const terrain::HeightSurvey& survey, double base, const ReliefStart& start) {
    if (survey.island) {
        frame_island(camera, *survey.island, survey, base);
    } else {
        frame_landscape(camera, survey, base);
    }
    const Look look = start.look.value_or(Look{camera.yaw, camera.pitch});
    camera.centre = start.centre.value_or(camera.centre);
    camera.distance = start.distance.value_or(camera.distance);
    camera.yaw = look.yaw;
    camera.pitch = look.pitch;
}

Ray ray_through_picture(const Camera& camera, glm::dvec2 point, double aspect) {
    const glm::dvec2 aside = (2.0 * point - 1.0) * std::tan(glm::radians(camera.field_of_view) / 2);
    const glm::dvec3 right = Look{camera.look.yaw + 90}.direction();
    const glm::dvec3 up = Look{camera.look.yaw, camera.look.pitch + 90}.direction();
    return {camera.eye, normalize(camera.look.direction() + aside.x * aspect * right - aside.y * up)};
}

std::optional<glm::dvec3> landing_place(const Terrain& terrain, const SurfaceHeight& surface, const Ray& ray,
                                        double reach) {
    const std::optional<glm::dvec3> hit = first_hit(ray, reach, surface);
    return hit ? std::optional(feet_near(terrain, *hit)) : std::nullopt;
}

}  // namespace fieldstone::sandbox

#include "exchange/print/thin_walls.h"

#include <cmath>

#include "base/hash.h"
#include "exchange/cubes/shape_shells.h"
#include "exchange/print/aabb_tree.h"

namespace fieldstone::exchange {
namespace {

constexpr double fewest_wall_rays = 256;
constexpr double most_wall_rays = 100'000;

/// The cosine of 15 degrees, which is the widest angle between the sides of a wall.
constexpr double parallel_sides = 0.966;

/// Where the box cuts a thick sheet at a grazing angle, it leaves a thin lip. So a wall with a side on the box
/// counts only within 5 degrees, and only if such walls are more than a small share of the surface.
constexpr double parallel_to_box = 0.996;
constexpr double share_of_lips = 0.01;

/// So many rays may meet a sliver at a sharp edge of a smooth mesh, which is no wall.
constexpr double stray_rays = 2;

struct WallRay {
    struct Hit {
        float distance = 0;
        float cosine = 0;  ///< between the ray and the triangle's normal: positive where the ray leaves a solid
        bool is_on_box = false;
    };

    glm::dvec3 from{};
    glm::dvec3 direction{};
    std::vector<Hit> hits;
    bool is_on_box = false;
};

bool is_cut_face(const SolidFacet& facet, const WallSurvey& survey) {
    return survey.cutting_box && facet.lies_on_box(*survey.cutting_box);
}

/// One ray starts at random in each stretch of the same area. Rays are no denser than their length calls for, so that
/// few of them are near any triangle.
std::vector<WallRay> sample_rays(const Solid& solid, const WallSurvey& survey) {
    const double wanted = 4 * survey.area / (survey.least_thickness * survey.least_thickness);
    const double area_of_ray = survey.area / std::clamp(wanted, fewest_wall_rays, most_wall_rays);
    std::vector<WallRay> rays;
    const auto random = [&](int which) { return to_unit(hash_of(rays.size(), which)); };
    double passed = 0;
    solid([&](const SolidPart& part) {
        for (std::size_t triangle = 0; triangle < part.triangles(); ++triangle) {
            const SolidFacet facet = part.facet(triangle);
            passed += glm::length(facet.area()) / area_of_ray;
            while (static_cast<double>(rays.size()) + random(0) < passed) {
                const glm::dvec3 across = glm::mix(facet[1], facet[2], random(1));
                rays.push_back({.from = glm::mix(facet[0], across, std::sqrt(random(2))),
                                .direction = -facet.normal(),
                                .is_on_box = is_cut_face(facet, survey)});
            }
        }
    });
    return rays;
}

void cast_rays(const Solid& solid, const WallSurvey& survey, std::span<WallRay> rays) {
    const auto end_of = [&](const WallRay& ray) { return ray.from + survey.least_thickness * ray.direction; };
    std::vector<Aabb> boxes(rays.size());
    for (std::size_t i = 0; i < rays.size(); ++i) {
        boxes[i].add(rays[i].from);
        boxes[i].add(end_of(rays[i]));
    }
    const AabbTree tree(boxes);
    std::vector<std::uint32_t> near;
    solid([&](const SolidPart& part) {
        for (std::size_t triangle = 0; triangle < part.triangles(); ++triangle) {
            const SolidFacet facet = part.facet(triangle);
            tree.find(facet.bounds(), near);
            for (const std::uint32_t i : near) {
                WallRay& ray = rays[i];
                const double distance = facet.crossing(ray.from, end_of(ray)).value_or(0) * survey.least_thickness;
                if (distance >
                    std::max<double>(survey.gap / 16, survey.least_distance)) {  // or it is the ray's own side
                    const double cosine = glm::dot(facet.normal(), ray.direction);
                    ray.hits.push_back(
                        {static_cast<float>(distance), static_cast<float>(cosine), is_cut_face(facet, survey)});
                }
            }
        }
    });
}

/// Where a ray leaves the solid through the other side of a wall, if it does. Shells overlap their neighbours, so a ray
/// may be in two solids at once, and its own triangle may be buried.
std::optional<WallRay::Hit> other_side(WallRay& ray, const WallSurvey& survey) {
    std::ranges::sort(ray.hits, {}, &WallRay::Hit::distance);
    const float overlap = survey.cutting_box ? 0 : (2 * shell_reach + 1) * survey.gap;
    for (int axis = 0; axis < 3; ++axis) {
        if (std::abs(ray.direction[axis]) < 0.5 && std::abs(ray.from[axis] - std::round(ray.from[axis])) < overlap) {
            return std::nullopt;  // a shell overhangs its cell by a hair
        }
    }
    int depth = 1;
    for (const WallRay::Hit& hit : ray.hits) {
        depth += hit.cosine > 0 ? -1 : 1;
        if (depth == 0) {
            const double parallel = ray.is_on_box || hit.is_on_box ? parallel_to_box : parallel_sides;
            return hit.cosine > parallel && hit.distance > overlap ? std::optional(hit) : std::nullopt;
        }
    }
    return std::nullopt;
}

void add_walls(const ThinWalls& more, ThinWalls& walls) {
    if (more.share > 0 && (walls.share == 0 || more.thinnest < walls.thinnest)) {
        walls.thinnest = more.thinnest;
        walls.place = more.place;
    }
    walls.share += more.share;
}

}  // namespace

ThinWalls find_thin_walls(const Solid& solid, const WallSurvey& survey) {
    std::vector<WallRay> rays = sample_rays(solid, survey);
    cast_rays(solid, survey, rays);
    ThinWalls walls;
    ThinWalls lips;
    for (WallRay& ray : rays) {
        if (const std::optional<WallRay::Hit> hit = other_side(ray, survey)) {
            add_walls({1 / static_cast<double>(rays.size()), hit->distance, ray.from},
                      ray.is_on_box || hit->is_on_box ? lips : walls);
        }
    }
    if (lips.share > share_of_lips) {
        add_walls(lips, walls);
    }
    if (survey.cutting_box && walls.share * static_cast<double>(rays.size()) < stray_rays + 0.5) {
        return {};
    }
    walls.share = std::min(walls.share, 1.0);
    return walls;
}

}  // namespace fieldstone::exchange

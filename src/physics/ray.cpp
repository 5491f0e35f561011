// Amanatides and Woo, "A Fast Voxel Traversal Algorithm for Ray Tracing", 1987.

#include <cmath>
#include <limits>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "base/coordinates.h"
#include "fieldstone/physics.h"
#include "voxel/shapes/shaped_blocks.h"

namespace fieldstone {
namespace {

int smallest_axis(glm::dvec3 v) {
    const int of_first_two = v.x <= v.y ? 0 : 1;
    return v[of_first_two] <= v.z ? of_first_two : 2;
}

/// Where a ray enters a box.
struct Entry {
    int axis = 0;
    double distance = 0;
};

/// The ray starts from the cell's lowest corner and has a unit direction. `entry` is the result if it starts inside.
std::optional<Entry> enter_box(const Ray& ray, const shapes::SmallBox& box, Entry entry) {
    double exit = std::numeric_limits<double>::infinity();
    for (int axis = 0; axis < 3; ++axis) {
        const double low = 1.0 * box.low[axis] / shapes::sixteenths - ray.origin[axis];
        const double high = 1.0 * box.high[axis] / shapes::sixteenths - ray.origin[axis];
        const double rate = ray.direction[axis];
        if (rate == 0) {
            exit = low <= 0 && high > 0 ? exit : 0;
            continue;
        }
        if (const double near_side = (rate > 0 ? low : high) / rate; near_side >= entry.distance) {
            entry = {axis, near_side};
        }
        exit = std::min(exit, (rate > 0 ? high : low) / rate);
    }
    return entry.distance < exit ? std::optional(entry) : std::nullopt;
}

/// Where a ray first meets the bulk of a shaped block.
std::optional<Entry> enter_shape(const Ray& ray, BlockPos position, Block block) {
    const Ray local{ray.origin - corner_of(position), glm::normalize(ray.direction)};
    const Entry from_inside{smallest_axis(-glm::abs(ray.direction)), 0};
    std::optional<Entry> nearest;
    for (const shapes::SmallBox& box : shapes::parts_of(block).geometry->bulk) {
        const std::optional<Entry> entry = enter_box(local, box, from_inside);
        if (entry && (!nearest || entry->distance < nearest->distance)) {
            nearest = entry;
        }
    }
    return nearest;
}

}  // namespace

std::optional<RayHit> cast_ray(const BlockView& blocks, const Ray& ray, double reach) {
    const double length = glm::length(ray.direction);
    BlockPos position = block_containing(ray.origin);
    const glm::dvec3 inside = ray.origin - corner_of(position);
    if (!(length > 0 && std::isfinite(length)) || !(glm::length(inside) < 2)) {
        return std::nullopt;
    }

    // For each axis: the distance along the ray between two block boundaries, and to the next boundary.
    glm::dvec3 spacing;
    glm::dvec3 next;
    for (int axis = 0; axis < 3; ++axis) {
        spacing[axis] = length / std::abs(ray.direction[axis]);
        const double gap = ray.direction[axis] > 0 ? 1 - inside[axis] : inside[axis];
        next[axis] = std::isfinite(spacing[axis]) ? gap * spacing[axis] : std::numeric_limits<double>::infinity();
    }

    int axis = smallest_axis(spacing);
    for (double distance = 0; distance <= reach && in_world(position);) {
        const std::optional<Block> block = blocks.block_at(position);
        if (!block) {
            break;
        }
        if (block->is_solid()) {
            const std::optional<Entry> entry =
                block->is_shaped() ? enter_shape(ray, position, *block) : Entry{axis, distance};
            if (entry && entry->distance <= reach) {
                return RayHit{position, *block, face_on(entry->axis, ray.direction[entry->axis] < 0), entry->distance};
            }
        }
        axis = smallest_axis(next);
        distance = next[axis];
        next[axis] += spacing[axis];
        position = position + normal_of(face_on(axis, ray.direction[axis] > 0));
    }
    return std::nullopt;
}

}  // namespace fieldstone

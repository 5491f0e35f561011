#pragma once

// The parts of shaped blocks that stop a body.

#include "base/coordinates.h"
#include "fieldstone/physics.h"
#include "voxel/shapes/shaped_blocks.h"

namespace fieldstone::physics {

/// A body may be this far into a block and still only touch it. Doubles are 2e-7 apart at the world's edge.
inline constexpr double skin = 1e-5;

/// A box in the world, in blocks.
struct Bounds {
    glm::dvec3 low;
    glm::dvec3 high;

    [[nodiscard]] static Bounds of(const Body& body) {
        const double half = body.width / 2;
        return {body.feet + glm::dvec3(-half, 0, -half), body.feet + glm::dvec3(half, body.height, half)};
    }

    [[nodiscard]] bool overlaps_along(int axis, const Bounds& other) const {
        return low[axis] + skin < other.high[axis] && other.low[axis] + skin < high[axis];
    }
};

/// Calls `visit(bounds)` for each collision box of the shaped blocks in some cells, and in the layer below those cells,
/// from which a fence reaches up.
template <typename Visit>
void for_each_obstacle(const BlockView& blocks, Box cells, Visit visit) {
    cells.min.y = std::max(cells.min.y - 1, -world_limit);
    for_each_position(cells, [&](BlockPos position) {
        const Block block = blocks.block_at(position).value_or(blocks::air);
        if (!block.is_shaped()) {
            return;
        }
        constexpr double unit = 1.0 / shapes::sixteenths;
        for (const auto& [low, high] : shapes::parts_of(block).geometry->collision) {
            visit(Bounds{corner_of(position) + unit * glm::dvec3(low), corner_of(position) + unit * glm::dvec3(high)});
        }
    });
}

/// Whether some cells have a solid block that is not shaped. Unknown cells count as `unknown`.
[[nodiscard]] bool has_cube(const BlockView& blocks, const Box& cells, Block unknown);

/// The highest top among the obstacles that a body is inside of; nothing if it is inside of none.
[[nodiscard]] std::optional<double> top_of_obstacles_in(const BlockView& blocks, const Body& body);

}  // namespace fieldstone::physics

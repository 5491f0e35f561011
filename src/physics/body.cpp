#include <cmath>

#include "base/coordinates.h"
#include "fieldstone/physics.h"
#include "physics/obstacles.h"

namespace fieldstone {
namespace {

using physics::Bounds;
using physics::skin;

std::int32_t& coordinate(BlockPos& position, int axis) {
    const std::array coordinates{&position.x, &position.y, &position.z};
    return *coordinates[axis];
}

/// Tries each slice of blocks between the body and its destination. Returns whether anything stopped the body.
bool sweep(const BlockView& blocks, Body& body, int axis, double distance) {
    const bool is_forward = distance > 0;
    const int step = is_forward ? 1 : -1;
    const double upright_edge = is_forward ? body.height : 0;
    const double leading_edge = axis == 1 ? upright_edge : step * body.width / 2;
    const Bounds own = Bounds::of(body);
    double end = body.feet[axis] + distance;
    bool is_stopped = false;

    // An obstacle that the body is inside of already is not ahead, so the body can leave it.
    const auto stop_at = [&](const Bounds& obstacle) {
        const double touching = (is_forward ? obstacle.low : obstacle.high)[axis] - leading_edge;
        const bool is_ahead = (touching - body.feet[axis]) * step >= -skin;
        if (is_ahead && (end - touching) * step > 0 && own.overlaps_along((axis + 1) % 3, obstacle) &&
            own.overlaps_along((axis + 2) % 3, obstacle)) {
            end = touching;
            is_stopped = true;
        }
    };
    Box slice = body.blocks_overlapped();
    for (std::int32_t cell = coordinate(is_forward ? slice.max : slice.min, axis) + step;; cell += step) {
        physics::for_each_obstacle(blocks, slice, stop_at);
        const double touching = (is_forward ? cell : cell + 1) - leading_edge;
        if ((end - touching) * step <= 0) {
            body.feet[axis] = end;
            return is_stopped;
        }
        coordinate(slice.min, axis) = coordinate(slice.max, axis) = cell;
        if (std::abs(cell) > world_limit || physics::has_cube(blocks, slice, blocks::stone)) {
            body.feet[axis] = touching;
            return true;
        }
    }
}

}  // namespace

Box Body::blocks_overlapped() const {
    const auto [low, high] = Bounds::of(*this);
    return {block_containing(low + skin), block_containing(high - skin)};
}

bool is_buried(const BlockView& blocks, const Body& body) {
    return physics::has_cube(blocks, body.blocks_overlapped(), blocks::air) ||
           physics::top_of_obstacles_in(blocks, body).has_value();
}

glm::bvec3 move_body(const BlockView& blocks, Body& body, glm::dvec3 displacement) {
    glm::bvec3 stopped(false);
    for (const int axis : {1, 0, 2}) {
        stopped[axis] = std::abs(displacement[axis]) > 0 && sweep(blocks, body, axis, displacement[axis]);
    }
    return stopped;
}

}  // namespace fieldstone

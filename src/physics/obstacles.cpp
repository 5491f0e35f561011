#include "physics/obstacles.h"

namespace fieldstone::physics {

bool has_cube(const BlockView& blocks, const Box& cells, Block unknown) {
    const auto is_cube = [](Block block) { return block.is_solid() && !block.is_shaped(); };
    bool found = false;
    for_each_position(
        cells, [&](BlockPos position) { found = found || is_cube(blocks.block_at(position).value_or(unknown)); });
    return found;
}

std::optional<double> top_of_obstacles_in(const BlockView& blocks, const Body& body) {
    const Bounds own = Bounds::of(body);
    std::optional<double> top;
    for_each_obstacle(blocks, body.blocks_overlapped(), [&](const Bounds& obstacle) {
        if (own.overlaps_along(0, obstacle) && own.overlaps_along(1, obstacle) && own.overlaps_along(2, obstacle)) {
            top = std::max(top.value_or(obstacle.high.y), obstacle.high.y);
        }
    });
    return top;
}

}  // namespace fieldstone::physics

#include "exchange/cubes/chunk_borders.h"

#include "exchange/surface/cube.h"

namespace fieldstone::exchange {
namespace {

bool is_within_chunk(int coordinate) {
    return coordinate > 0 && coordinate < chunk_size;
}

/// Whether the same cubes lie before a point and after it along an axis, and all of them within the chunk's extent.
bool is_even_along(const PaddedBlocks& blocks, glm::ivec3 point, int axis) {
    if (!is_within_chunk(point[axis])) {
        return false;
    }
    for (int corner = 0; corner < cube_corners; ++corner) {
        const Block block = blocks.at(point - offset_of(corner));
        if (block.is_shaped() || block != blocks.at(point - offset_of(corner ^ 1 << axis))) {
            return false;
        }
    }
    return true;
}

/// Whether a point is on a straight edge along an axis. One within a flat face is on no edge.
bool is_within_run(const PaddedBlocks& blocks, glm::ivec3 point, int axis) {
    return is_even_along(blocks, point, axis) && !is_even_along(blocks, point, (axis + 1) % 3) &&
           !is_even_along(blocks, point, (axis + 2) % 3);
}

glm::ivec3 end_of_run(const PaddedBlocks& blocks, glm::ivec3 point, int axis, int step) {
    while (is_within_run(blocks, point, axis)) {
        point[axis] += step;
    }
    return point;
}

}  // namespace

glm::ivec3 joined_along_border(const PaddedBlocks& blocks, glm::ivec3 point) {
    if (is_within_chunk(point.x) && is_within_chunk(point.y) && is_within_chunk(point.z)) {
        return point;
    }
    for (int axis = 0; axis < 3; ++axis) {
        if (is_within_run(blocks, point, axis)) {
            const glm::ivec3 low = end_of_run(blocks, point, axis, -1);
            const glm::ivec3 high = end_of_run(blocks, point, axis, 1);
            // A point next to both ends stays, since moving away from either could flatten the triangle in its corner.
            if (high[axis] - low[axis] > 2) {
                return point[axis] - low[axis] <= high[axis] - point[axis] ? low : high;
            }
        }
    }
    return point;
}

}  // namespace fieldstone::exchange

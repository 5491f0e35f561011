#include "base/boxes.h"

#include <fmt/format.h>

#include "fieldstone/error.h"

namespace fieldstone {

std::string to_text(BlockPos position) {
    return fmt::format("{},{},{}", position.x, position.y, position.z);
}

std::string to_text(const Box& box) {
    return fmt::format("{}:{}", to_text(box.min), to_text(box.max));
}

void require_in_world(BlockPos position) {
    if (!in_world(position)) {
        throw Error(fmt::format("{} is outside the world, which ends {} blocks from the origin", to_text(position),
                                world_limit));
    }
}

void require_proper(const Box& box) {
    require_in_world(box.min);
    require_in_world(box.max);
    if (box != Box::between(box.min, box.max)) {
        throw Error(fmt::format("the box {} must run from its lowest to its highest corner", to_text(box)));
    }
}

std::vector<Stack> stacks_of(std::vector<ChunkPos> chunks) {
    std::ranges::sort(chunks, ColumnOrder());
    std::vector<Stack> stacks;
    for (const ChunkPos chunk : chunks) {
        if (!stacks.empty() && Stack{stacks.back().low, stacks.back().high_y + 1}.contains(chunk) &&
            chunk.y - stacks.back().low.y < Stacks::tallest) {
            stacks.back().high_y = chunk.y;
        } else {
            stacks.push_back({chunk});
        }
    }
    return stacks;
}

}  // namespace fieldstone

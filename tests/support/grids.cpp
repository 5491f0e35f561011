#include "support/grids.h"

#include <chrono>
#include <stdexcept>
#include <thread>

namespace fieldstone::testing {

ChunkRef chunk_from(const std::function<Block(BlockPos)>& block_at) {
    ChunkBuilder builder;
    for_each_position(chunk_box, [&](BlockPos p) { builder.set(local_of(p), block_at(p)); });
    return builder.build();
}

bool have_same_blocks(const Chunk& a, const Chunk& b) {
    bool same = true;
    for_each_position(chunk_box, [&](BlockPos p) { same = same && a.at(local_of(p)) == b.at(local_of(p)); });
    return same;
}

void repeat_until(const std::function<bool()>& step) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(90);
    while (!step()) {
        if (std::chrono::steady_clock::now() > deadline) {
            throw std::runtime_error("gave up waiting");
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
}

void load(World& world, glm::dvec3 focus) {
    repeat_until([&] {
        world.update(focus);
        return world.is_complete();
    });
}

}  // namespace fieldstone::testing

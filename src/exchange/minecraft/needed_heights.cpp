#include "exchange/minecraft/needed_heights.h"

#include <mutex>

#include "exchange/block_export.h"
#include "jobs/parallel.h"

namespace fieldstone::exchange::minecraft {
namespace {

using formats::world_writing::section_size;
using formats::world_writing::widest_heights;
using formats::world_writing::WorldHeights;

/// The free blocks over land that is higher than usual, so that one can stand and build on its peak.
constexpr int headroom = 32;

Stacks columns_of(Box box) {
    box.max.y = box.min.y;
    return Stacks(box);
}

/// Widens `heights` to the blocks of a box, which may have no height.
void widen(WorldHeights& heights, const Box& box, const formats::ChunkReader& read, const Progress& progress) {
    const auto widen_by_chunk = [&](ChunkPos position, const ChunkRef& chunk) {
        progress.require_not_cancelled();
        const auto include = [&](BlockPos at, int /*length*/, Block block) {
            if (block != blocks::air) {
                heights = {std::min(heights.low, at.y), std::max(heights.high, at.y)};
            }
        };
        if (!chunk->is_uniform()) {
            return formats::for_each_run_within(box, position, *chunk, include);
        }
        const Box part = overlap(box, box_of(position));
        include(part.min, 1, chunk->palette()[0]);
        include(part.max, 1, chunk->palette()[0]);
    };
    const Stacks stacks(box);
    for (std::size_t index = 0; box.min.y <= box.max.y && index < stacks.size(); ++index) {
        read(stacks[index], widen_by_chunk);
    }
}

}  // namespace

std::uint64_t steps_for_heights(const Box& box) {
    const WorldHeights usual;
    return box.min.y < usual.low || box.max.y > usual.high ? columns_of(box).size() : 0;
}

/// Each column is read only above and below the blocks that are known by then.
WorldHeights needed_heights(const ExportJob& job) {
    const Box& box = job.region.box;
    const Stacks columns = columns_of(box);
    std::mutex mutex;
    WorldHeights known;
    const auto merged_with_known = [&](WorldHeights more) {
        const std::lock_guard lock(mutex);
        return known = {std::min(known.low, more.low), std::max(known.high, more.high)};
    };
    jobs::parallel_for(
        job.options.threads, static_cast<std::size_t>(steps_for_heights(box)),
        [&] { return make_chunk_reader(job.region); },
        [&](const formats::ChunkReader& read, std::size_t index) {
            WorldHeights heights = merged_with_known({});
            Box below = overlap(box, box_of(columns[index].low));
            Box above = below;
            below.max.y = std::min(box.max.y, heights.low - 1);
            above.min.y = std::max(box.min.y, heights.high + 1);
            above.max.y = box.max.y;
            widen(heights, below, read, job.progress);
            widen(heights, above, read, job.progress);
            merged_with_known(heights);
            job.progress.advance();
        });
    if (known.high > WorldHeights().high) {
        known.high = std::min((known.high + headroom) | (section_size - 1), widest_heights.high);
    }
    return {known.low & -section_size, known.high};
}

}  // namespace fieldstone::exchange::minecraft

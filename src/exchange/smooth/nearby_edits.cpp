#include "exchange/smooth/nearby_edits.h"

#include "base/boxes.h"
#include "voxel/shapes/shaped_blocks.h"

namespace fieldstone::exchange {
namespace {

std::array<int, 3> order_of(ChunkPos position) {
    return {position.x, position.z, position.y};
}

constexpr auto order_of_chunk = [](const EditedChunk& chunk) { return order_of(chunk.position); };

}  // namespace

NearbyEdits::NearbyEdits(const EditSource* source, const Box& box) {
    const Stacks stacks(box);
    for (std::size_t i = 0; source && i < stacks.size(); ++i) {
        for (EditedChunk& chunk : source->edits_in(stacks[i])) {
            if (!chunk.edits) {
                throw Error(chunk.damage);
            }
            chunks_.push_back(std::move(chunk));
        }
    }
    std::ranges::sort(chunks_, {}, order_of_chunk);
}

NearbyEdits NearbyEdits::within(const Box& box) const {
    NearbyEdits part;
    for (const EditedChunk& chunk : chunks_) {
        if (const Box common = overlap(box, box_of(chunk.position)); common.contains(common.min)) {
            part.chunks_.push_back(chunk);
        }
    }
    return part;
}

bool NearbyEdits::reach_heights(int low, int high) const {
    return std::ranges::any_of(chunks_, [&](const EditedChunk& chunk) {
        const Box box = box_of(chunk.position);
        return box.min.y <= high && low <= box.max.y;
    });
}

std::optional<Block> NearbyEdits::at(BlockPos position) const {
    const auto found = std::ranges::lower_bound(chunks_, order_of(chunk_of(position)), {}, order_of_chunk);
    const bool is_found = found != chunks_.end() && found->position == chunk_of(position);
    const Block block = is_found ? found->edits->at(local_of(position)) : as_generated;
    return block == as_generated ? std::nullopt : std::optional(shapes::cube_for(block));
}

}  // namespace fieldstone::exchange

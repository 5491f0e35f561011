#include "voxel/edit_overlay.h"

#include "voxel/chunk_builder.h"

namespace fieldstone {
namespace {

constexpr Block as_generated{Block::Kind::empty, 0xffffff};

}  // namespace

void EditOverlay::set(BlockPos position, Block block) {
    ChunkRef& edits = edits_[chunk_of(position)];
    ChunkBuilder builder = edits ? ChunkBuilder(*edits) : ChunkBuilder(as_generated);
    builder.set(local_of(position), block);
    edits = builder.build();
}

ChunkRef EditOverlay::applied_to(ChunkRef generated, ChunkPos position) const {
    const auto found = edits_.find(position);
    if (found == edits_.end()) {
        return generated;
    }
    const Chunk& edits = *found->second;
    ChunkBuilder builder(*generated);
    for (int row = 0; row < chunk_area; ++row) {
        edits.for_each_run(row, [&](std::uint32_t index, int first, int end) {
            if (const Block block = edits.palette()[index]; block != as_generated) {
                builder.paint(row, bit_run(first, end - first), builder.paint_for(block));
            }
        });
    }
    return builder.build();
}

}  // namespace fieldstone

#include "voxel/edit_source.h"

#include "fieldstone/error.h"
#include "voxel/chunk_builder.h"

namespace fieldstone {

ChunkRef overlaid(const Chunk& blocks, const Chunk& edits) {
    ChunkBuilder builder(blocks);
    std::vector<ChunkBuilder::Paint> paints;
    for (const Block block : edits.palette()) {
        paints.push_back(block == as_generated ? ChunkBuilder::no_paint : builder.paint_for(block));
    }
    for (int row = 0; row < chunk_area; ++row) {
        edits.for_each_run(row, [&](std::uint32_t index, int first, int end) {
            if (paints[index] != ChunkBuilder::no_paint) {
                builder.paint(row, bit_run(first, end - first), paints[index]);
            }
        });
    }
    return builder.build();
}

std::vector<EditSummary> EditSource::summaries(std::span<const ChunkPos> columns, int level) const {
    std::vector<EditSummary> all(columns.size());
    std::ranges::transform(columns, all.begin(),
                           [&](ChunkPos column) { return summarise(edits_in(whole_column(column)), level); });
    return all;
}

const EditedChunk* EditedStack::find(ChunkPos position) const {
    const auto found = std::ranges::find(chunks_, position, &EditedChunk::position);
    return found == chunks_.end() ? nullptr : &*found;
}

void EditedStack::require_whole() const {
    for (const EditedChunk& chunk : chunks_) {
        if (!chunk.edits) {
            throw Error(chunk.damage);
        }
    }
}

}  // namespace fieldstone

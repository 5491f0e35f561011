#include "voxel/edit_source.h"

#include "fieldstone/error.h"
#include "voxel/cell_masks.h"
#include "voxel/imported/imported_blocks.h"

namespace fieldstone {

ChunkRef overlaid(const Chunk& blocks, const Chunk& edits) {
    ChunkBuilder builder(blocks);
    copy_cells(builder, without(all_cells, edits.mask_of(as_generated)), edits);
    return builder.build();
}

void EditedChunk::lay(const ChunkRef& newer) {
    edits = overlaid(*edits, *newer);
    if (!read_imported) {
        return;
    }
    read_imported = [read_older = read_imported, newer] {
        ChunkBuilder builder(*read_older());
        const ChunkMask written = without(all_cells, newer->mask_of(as_generated));
        for (int row = 0; row < chunk_area; ++row) {
            for_each_bit(written[row], [&](int x) {
                const LocalPos cell{x, row / chunk_size, row % chunk_size};
                builder.set(cell, with_look(builder.draft().at(cell), newer->at(cell)));
            });
        }
        return builder.build();
    };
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

EditedStack::EditedStack(const EditSource* source, Stack stack, ImportedAs imported)
    : chunks_(source != nullptr ? source->edits_in(stack) : std::vector<EditedChunk>()) {
    for (EditedChunk& chunk : chunks_) {
        if (imported == ImportedAs::originals && chunk.read_imported) {
            chunk.edits = chunk.read_imported();
        }
    }
}

void EditedStack::require_whole() const {
    for (const EditedChunk& chunk : chunks_) {
        if (!chunk.edits) {
            throw Error(chunk.damage);
        }
    }
}

}  // namespace fieldstone

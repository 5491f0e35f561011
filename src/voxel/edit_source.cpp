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

void lay_over(std::vector<EditedChunk>& chunks, std::span<const EditedChunk> newer) {
    for (const EditedChunk& chunk : newer) {
        const auto at = std::ranges::lower_bound(chunks, chunk.position, ColumnOrder(), &EditedChunk::position);
        if (at == chunks.end() || at->position != chunk.position) {
            chunks.insert(at, chunk);
        } else if (at->edits) {
            at->lay(chunk.edits);
        }
    }
}

std::vector<SummaryRef> EditSource::summaries(std::span<const SummarySquare> squares,
                                              std::chrono::steady_clock::time_point deadline) const {
    const auto read_column = [&](ChunkPos column) { return edits_in(whole_column(column)); };
    const auto make = [&](SummarySquare square) -> SummaryRef {
        if (square.level <= first_wide_summary) {
            return summarise(square, read_column, nullptr);
        }
        const std::array quarters{square.quarter(0), square.quarter(1), square.quarter(2), square.quarter(3)};
        const std::vector<SummaryRef> found = summaries(quarters, deadline);
        const auto read_quarter = [&](SummarySquare quarter) {
            return found[std::ranges::find(quarters, quarter) - quarters.begin()];
        };
        return found.size() == quarters.size() ? summarise(square, nullptr, read_quarter) : nullptr;
    };
    std::vector<SummaryRef> all;
    for (const SummarySquare square : squares) {
        all.push_back(has_edits(square.first(), square.last()) ? make(square) : std::make_shared<const EditSummary>());
        if (!all.back()) {
            all.pop_back();
            break;
        }
    }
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

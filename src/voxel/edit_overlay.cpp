#include "voxel/edit_overlay.h"

#include <set>

#include "voxel/chunk_builder.h"

namespace fieldstone {
namespace {

class Snapshot final : public EditSource {
public:
    explicit Snapshot(EditOverlay overlay) : overlay_(std::move(overlay)) {}

    [[nodiscard]] std::vector<EditedChunk> edits_in(Stack stack) const override {
        std::vector<EditedChunk> chunks = source() ? source()->edits_in(stack) : std::vector<EditedChunk>();
        lay_over(chunks, overlay_.own_in(stack));
        return chunks;
    }

    [[nodiscard]] std::vector<ChunkPos> edited_columns(ChunkPos low, ChunkPos high) const override {
        const std::vector<ChunkPos> stored = source() ? source()->edited_columns(low, high) : std::vector<ChunkPos>();
        std::set<ChunkPos, ColumnOrder> columns(stored.begin(), stored.end());
        for (const EditedChunk& own : overlay_.own_in(low, high)) {
            columns.insert({own.position.x, 0, own.position.z});
        }
        return {columns.begin(), columns.end()};
    }

private:
    [[nodiscard]] const EditSource* source() const { return overlay_.source().get(); }

    EditOverlay overlay_;
};

}  // namespace

std::shared_ptr<const EditSource> EditOverlay::snapshot() const {
    return std::make_shared<Snapshot>(*this);
}

void EditOverlay::set(BlockPos position, Block block) {
    ChunkRef& edits = edits_[chunk_of(position)];
    ChunkBuilder builder = edits ? ChunkBuilder(*edits) : ChunkBuilder(as_generated);
    builder.set(local_of(position), block);
    edits = builder.build();
    if (edits->is_all(as_generated)) {
        edits_.erase(chunk_of(position));
    }
}

ChunkRef EditOverlay::applied_to(ChunkRef generated, ChunkPos position) const {
    const EditedStack stored(source_.get(), {position});
    return own_applied_to(stored.blocks(position, [&](ChunkPos) { return std::move(generated); }), position);
}

ChunkRef EditOverlay::own_applied_to(ChunkRef blocks, ChunkPos position) const {
    const auto found = edits_.find(position);
    return found == edits_.end() ? std::move(blocks) : overlaid(*blocks, *found->second);
}

std::vector<EditedChunk> EditOverlay::own_in(Stack stack) const {
    std::vector<EditedChunk> chunks;
    for (auto next = edits_.lower_bound(stack.low); next != edits_.end() && stack.contains(next->first); ++next) {
        chunks.push_back({next->first, next->second});
    }
    return chunks;
}

std::vector<EditedChunk> EditOverlay::own_in(ChunkPos low, ChunkPos high) const {
    std::vector<EditedChunk> chunks;
    for_each_in_columns(edits_, low, high, [&](ChunkPos at, const ChunkRef& edits) { chunks.push_back({at, edits}); });
    return chunks;
}

}  // namespace fieldstone

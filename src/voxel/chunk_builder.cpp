#include "voxel/chunk_builder.h"

namespace fieldstone {
namespace {

bool uses_whole_palette(const Chunk& chunk) {
    std::vector<bool> seen(chunk.palette().size());
    std::size_t unseen = seen.size();
    // A stride coprime to the number of rows visits them all but samples every height early.
    constexpr int stride = 167;
    for (int i = 0; i < chunk_area && unseen > 0; ++i) {
        chunk.for_each_run(i * stride % chunk_area, [&](std::uint32_t index, int, int) {
            unseen -= seen[index] ? 0 : 1;
            seen[index] = true;
        });
    }
    return unseen == 0;
}

}  // namespace

ChunkBuilder::ChunkBuilder(const Chunk& chunk) : draft_(chunk) {
    for (Paint paint = 0; paint < chunk.palette_.size(); ++paint) {
        paints_.emplace(chunk.palette_[paint], paint);
    }
}

void ChunkBuilder::reset(Block block) {
    draft_.palette_.assign(1, block);
    draft_.planes_.clear();
    paints_.clear();
    paints_.emplace(block, 0);
}

ChunkBuilder::Paint ChunkBuilder::paint_for(Block block) {
    const auto [entry, is_new] = paints_.try_emplace(block, static_cast<Paint>(draft_.palette_.size()));
    if (is_new) {
        draft_.palette_.push_back(block);
        draft_.planes_.resize(std::bit_width(entry->second));
    }
    return entry->second;
}

void ChunkBuilder::paint_layer(int y, std::span<const RowMask, chunk_size> mask, Block block) {
    const Paint paint = paint_for(block);
    for (std::size_t bit = 0; bit < draft_.planes_.size(); ++bit) {
        const RowMask value = (paint >> bit & 1U) != 0 ? full_row : 0;
        for (int z = 0; z < chunk_size; ++z) {
            RowMask& bits = draft_.planes_[bit][row_index(y, z)];
            bits = (bits & ~mask[z]) | (value & mask[z]);
        }
    }
}

ChunkRef ChunkBuilder::build() const {
    if (uses_whole_palette(draft_)) {
        return Chunk::finished(draft_);
    }
    std::vector<Paint> new_paints(draft_.palette_.size(), no_paint);
    ChunkBuilder compact(draft_.at({}));
    for (int row = 0; row < chunk_area; ++row) {
        draft_.for_each_run(row, [&](std::uint32_t index, int first, int end) {
            if (new_paints[index] == no_paint) {
                new_paints[index] = compact.paint_for(draft_.palette_[index]);
            }
            compact.paint(row, bit_run(first, end - first), new_paints[index]);
        });
    }
    return Chunk::finished(std::move(compact.draft_));
}

}  // namespace fieldstone

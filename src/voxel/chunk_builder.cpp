#include "voxel/chunk_builder.h"

#include "base/wide_vectors.h"

namespace fieldstone {
namespace {

/// Whether a chunk has so many kinds of block that its runs tend to be short.
bool has_short_runs(const Chunk& chunk) {
    return chunk.palette().size() > 16;
}

bool uses_index(const Chunk& chunk, std::uint32_t index) {
    constexpr int stride = 13;  // this is coprime to the number of layers, and samples every height early
    for (int i = 0; i < chunk_size; ++i) {
        RowMask any = 0;
        for (const RowMask row : chunk.layer_with_index(index, i * stride % chunk_size)) {
            any |= row;
        }
        if (any != 0) {
            return true;
        }
    }
    return false;
}

bool uses_whole_palette(const Chunk& chunk) {
    if (!has_short_runs(chunk)) {
        return with_wide_vectors([&] {
            std::uint32_t index = 0;
            while (index < chunk.palette().size() && uses_index(chunk, index)) {
                ++index;
            }
            return index == chunk.palette().size();
        });
    }
    std::vector<std::uint8_t> seen(chunk.palette().size());
    std::size_t unseen = seen.size();
    const auto see = [&](std::uint32_t index) {
        unseen -= seen[index] == 0 ? 1 : 0;
        seen[index] = 1;
    };
    // A stride coprime to the number of rows visits them all but samples every height early.
    constexpr int stride = 167;
    for (int i = 0; i < chunk_area && unseen > 0; ++i) {
        std::ranges::for_each(chunk.indices_in(i * stride % chunk_area), see);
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

void ChunkBuilder::paint_each(int row, RowMask mask, const RowIndices& paints) {
    for (std::size_t bit = 0; bit < draft_.planes_.size(); ++bit) {
        const Paint value = 1U << bit;
        RowMask painted = 0;
        for (int x = 0; x < chunk_size; ++x) {
            painted |= row_bits[x] & -static_cast<RowMask>((paints[x] & value) != 0);
        }
        RowMask& bits = draft_.planes_[bit][row];
        bits = (bits & ~mask) | (painted & mask);
    }
}

void ChunkBuilder::paint_all(const ChunkMask& mask, Block block) {
    const Paint paint = paint_for(block);
    with_wide_vectors([&] {
        for (std::size_t bit = 0; bit < draft_.planes_.size(); ++bit) {
            const RowMask value = (paint >> bit & 1U) != 0 ? full_row : 0;
            ChunkMask& plane = draft_.planes_[bit];
            std::transform(plane.begin(), plane.end(), mask.begin(), plane.begin(),
                           [&](RowMask bits, RowMask cells) { return (bits & ~cells) | (value & cells); });
        }
    });
}

ChunkRef ChunkBuilder::build() const {
    if (uses_whole_palette(draft_)) {
        return Chunk::finished(draft_);
    }
    std::vector<Paint> new_paints(draft_.palette_.size(), no_paint);
    ChunkBuilder compact(draft_.at({}));
    const auto new_paint = [&](std::uint32_t index) {
        return new_paints[index] != no_paint ? new_paints[index]
                                             : new_paints[index] = compact.paint_for(draft_.palette_[index]);
    };
    for (int row = 0; row < chunk_area; ++row) {
        if (has_short_runs(draft_)) {
            RowIndices paints = draft_.indices_in(row);
            std::ranges::transform(paints, paints.begin(), new_paint);
            compact.paint_each(row, full_row, paints);
        } else {
            draft_.for_each_run(row, [&](std::uint32_t index, int first, int end) {
                compact.paint(row, bit_run(first, end - first), new_paint(index));
            });
        }
    }
    return Chunk::finished(std::move(compact.draft_));
}

ChunkRef with_palette(const Chunk& chunk, std::span<const Block> palette) {
    ChunkBuilder builder(palette[0]);
    std::vector<ChunkBuilder::Paint> paints(palette.size());
    std::ranges::transform(palette, paints.begin(), [&](Block block) { return builder.paint_for(block); });
    if (builder.draft().palette().size() == palette.size()) {
        return Chunk::from_planes({palette.begin(), palette.end()}, {chunk.planes().begin(), chunk.planes().end()});
    }
    for (int row = 0; row < chunk_area; ++row) {
        RowIndices indices = chunk.indices_in(row);
        std::ranges::transform(indices, indices.begin(), [&](std::uint32_t index) { return paints[index]; });
        builder.paint_each(row, full_row, indices);
    }
    return builder.build();
}

}  // namespace fieldstone

#pragma once

#include <unordered_map>

#include "voxel/chunk.h"

namespace fieldstone {

/// A chunk being written. Reusing one builder reuses its memory.
class ChunkBuilder {
public:
    /// A palette index that is valid until the next `reset`.
    using Paint = std::uint32_t;
    static constexpr Paint no_paint = ~Paint{0};

    explicit ChunkBuilder(Block block = blocks::air) { reset(block); }
    explicit ChunkBuilder(const Chunk& chunk);

    /// Fills the chunk with one block.
    void reset(Block block);

    [[nodiscard]] Paint paint_for(Block block);

    /// Paints the blocks of `mask` in one row.
    void paint(int row, RowMask mask, Paint paint) {
        for (std::size_t bit = 0; bit < draft_.planes_.size(); ++bit) {
            RowMask& bits = draft_.planes_[bit][row];
            bits = (paint >> bit & 1U) != 0 ? bits | mask : bits & ~mask;
        }
    }

    /// As `paint`, with a separate paint for each block of the row.
    void paint_each(int row, RowMask mask, const RowIndices& paints);

    /// Paints the blocks of `mask` in the whole chunk.
    void paint_all(const ChunkMask& mask, Block block);

    void set(LocalPos p, Block block) { paint(row_index(p.y, p.z), RowMask{1} << p.x, paint_for(block)); }

    /// The blocks so far. Its palette may still hold blocks that were painted over.
    [[nodiscard]] const Chunk& draft() const { return draft_; }

    /// The finished chunk, with no unused palette entry and no spare plane.
    [[nodiscard]] ChunkRef build() const;

private:
    struct BlockHash {
        std::size_t operator()(Block block) const noexcept { return std::bit_cast<std::uint32_t>(block); }
    };

    Chunk draft_;
    std::unordered_map<Block, Paint, BlockHash> paints_;
};

/// A chunk with another block for each entry of its palette. Several entries may get the same one.
[[nodiscard]] ChunkRef with_palette(const Chunk& chunk, std::span<const Block> palette);

}  // namespace fieldstone

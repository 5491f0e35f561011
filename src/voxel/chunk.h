#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "base/coordinates.h"
#include "fieldstone/block.h"

namespace fieldstone {

/// One bit for each of the 32 blocks of a row along x; bit 0 is x = 0.
using RowMask = std::uint32_t;
inline constexpr RowMask full_row = ~RowMask{0};

/// One bit for each block of a chunk, indexed by `row_index`.
using ChunkMask = std::array<RowMask, chunk_area>;

[[nodiscard]] constexpr int row_index(int y, int z) {
    return y * chunk_size + z;
}

/// The bits from `first` on, `count` of them (1 to 32).
[[nodiscard]] constexpr RowMask bit_run(int first, int count) {
    return static_cast<RowMask>(((std::uint64_t{1} << count) - 1) << first);
}

/// Calls `visit(i)` for each set bit, lowest first.
template <typename Visit>
constexpr void for_each_bit(RowMask mask, Visit visit) {
    for (; mask != 0; mask &= mask - 1) {
        visit(std::countr_zero(mask));
    }
}

/// A palette index for each block of a row.
using RowIndices = std::array<std::uint32_t, chunk_size>;

/// The mask `1 << x` at index x. Vector code can look that up where it cannot shift each lane by its own amount.
inline constexpr RowIndices row_bits = [] {
    RowIndices bits;
    for (int x = 0; x < chunk_size; ++x) {
        bits[x] = RowMask{1} << x;
    }
    return bits;
}();

using BlockTest = bool (*)(Block);

/// 32 x 32 x 32 blocks: a palette, and each block's index into it.
///
/// The indices are stored as bit planes: plane k holds bit k of every index. A chunk of n kinds of block takes
/// ceil(log2 n) bits a block and a uniform one none, and "which of these 32 blocks are water" or "which differ
/// from their neighbours" is a few word operations. The generator and the mesher work on such masks throughout.
///
/// A chunk never changes once it is made, so any number of threads may read one.
class Chunk {
public:
    /// A chunk full of one block.
    explicit Chunk(Block block = blocks::air) : palette_{block} {}

    /// A chunk from what `palette` and `planes` gave; null if an index lies outside the palette.
    [[nodiscard]] static std::shared_ptr<const Chunk> from_planes(std::vector<Block> palette,
                                                                  std::vector<ChunkMask> planes);

    /// The blocks that occur, each once.
    [[nodiscard]] std::span<const Block> palette() const { return palette_; }
    [[nodiscard]] std::span<const ChunkMask> planes() const { return planes_; }
    [[nodiscard]] bool is_uniform() const { return planes_.empty(); }
    [[nodiscard]] bool is_all(Block block) const { return is_uniform() && palette_[0] == block; }
    [[nodiscard]] bool has(Block block) const { return std::ranges::count(palette_, block) > 0; }

    [[nodiscard]] Block at(LocalPos p) const { return palette_[index_at(row_index(p.y, p.z), p.x)]; }

    [[nodiscard]] std::uint32_t index_at(int row, int x) const {
        std::uint32_t index = 0;
        for (std::size_t bit = 0; bit < planes_.size(); ++bit) {
            index |= (planes_[bit][row] >> x & 1U) << bit;
        }
        return index;
    }

    /// The palette indices of a row. This is faster than `for_each_run` where the runs are short.
    [[nodiscard]] RowIndices indices_in(int row) const;

    /// The rows, by z, of the blocks in a layer that have a palette index.
    [[nodiscard]] std::array<RowMask, chunk_size> layer_with_index(std::uint32_t index, int y) const {
        std::array<RowMask, chunk_size> matches;
        matches.fill(full_row);
        for (std::size_t bit = 0; bit < planes_.size(); ++bit) {
            const RowMask flip = (index >> bit & 1U) != 0 ? 0 : full_row;
            for (int z = 0; z < chunk_size; ++z) {
                matches[z] &= planes_[bit][row_index(y, z)] ^ flip;
            }
        }
        return matches;
    }

    /// Sets the bits of `mask` for all blocks that have a palette index.
    void mark_blocks_with_index(std::uint32_t index, ChunkMask& mask) const;

    /// Sets `mask` to the blocks that pass a test.
    void select(BlockTest passes, ChunkMask& mask) const;

    /// The opaque blocks. Lighting reads this mask 27 times, so a finished chunk keeps it; a draft does not.
    [[nodiscard]] const ChunkMask& opaque() const;

    [[nodiscard]] bool has_shapes() const { return shaped_ || palette_[0].is_shaped(); }

    /// Calls `visit(position, block)` for each shaped block of a finished chunk.
    template <typename Visit>
    void for_each_shaped(Visit visit) const {
        for (int row = 0; row < chunk_area && has_shapes(); ++row) {
            for_each_bit(shaped_ ? (*shaped_)[row] : full_row, [&](int x) {
                visit(LocalPos{x, row / chunk_size, row % chunk_size}, palette_[index_at(row, x)]);
            });
        }
    }

    /// The cells that hold a block.
    [[nodiscard]] ChunkMask mask_of(Block block) const;

    /// Calls `visit(index, first_x, end_x)` for each run of equal blocks in a row.
    template <typename Visit>
    void for_each_run(int row, Visit visit) const {
        RowMask run_ends = RowMask{1} << (chunk_size - 1);
        for (const ChunkMask& plane : planes_) {
            run_ends |= plane[row] ^ plane[row] >> 1;
        }
        int first = 0;
        for_each_bit(run_ends, [&](int last) {
            visit(index_at(row, last), first, last + 1);
            first = last + 1;
        });
    }

    [[nodiscard]] std::size_t memory_bytes() const {
        return sizeof(Chunk) + palette_.capacity() * sizeof(Block) +
               (planes_.capacity() + (opaque_ ? 1 : 0) + (shaped_ ? 1 : 0)) * sizeof(ChunkMask);
    }

private:
    friend class ChunkBuilder;

    [[nodiscard]] static std::shared_ptr<const Chunk> finished(Chunk chunk);

    std::vector<Block> palette_;
    std::vector<ChunkMask> planes_;
    std::shared_ptr<const ChunkMask> opaque_;  ///< null if all blocks are opaque, none is, or the one plane says which
    std::shared_ptr<const ChunkMask> shaped_;  ///< null if all blocks are shaped, or none is
};

/// A published chunk, shared between the world and the jobs that read it.
using ChunkRef = std::shared_ptr<const Chunk>;

/// A chunk and its 26 neighbours, as they were at one moment.
class Neighbourhood {
public:
    /// The chunk at an offset of -1, 0 or 1 on each axis.
    [[nodiscard]] ChunkRef& at(glm::ivec3 offset) { return chunks_[slot(offset)]; }
    [[nodiscard]] const Chunk& chunk(glm::ivec3 offset) const { return *chunks_[slot(offset)]; }
    [[nodiscard]] const Chunk& centre() const { return chunk({0, 0, 0}); }

private:
    static int slot(glm::ivec3 offset) { return (offset.y + 1) * 9 + (offset.z + 1) * 3 + offset.x + 1; }

    std::array<ChunkRef, 27> chunks_;
};

}  // namespace fieldstone

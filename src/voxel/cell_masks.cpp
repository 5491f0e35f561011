#include "voxel/cell_masks.h"

#include <algorithm>
#include <functional>

#include "base/word_by_word.h"

namespace fieldstone {
namespace {

/// With no more kinds of block than this, a mask for each is quicker than going cell by cell.
constexpr std::size_t few_kinds = 32;

template <typename Operation>
ChunkMask row_by_row(const ChunkMask& a, const ChunkMask& b, Operation operation) {
    ChunkMask result;
    word_by_word(a, b, result, operation);
    return result;
}

/// A layer at a time, which stays in vector registers.
ChunkMask cells_alike(const Chunk& a, const Chunk& b) {
    ChunkMask alike{};
    for (std::uint32_t in_a = 0; in_a < a.palette().size(); ++in_a) {
        const auto in_b =
            static_cast<std::uint32_t>(std::ranges::find(b.palette(), a.palette()[in_a]) - b.palette().begin());
        for (int y = 0; y < chunk_size && in_b < b.palette().size(); ++y) {
            const std::array<RowMask, chunk_size> own = a.layer_with_index(in_a, y);
            const std::array<RowMask, chunk_size> other = b.layer_with_index(in_b, y);
            for (int z = 0; z < chunk_size; ++z) {
                alike[row_index(y, z)] |= own[z] & other[z];
            }
        }
    }
    return alike;
}

}  // namespace

ChunkMask cells_between(LocalPos min, LocalPos max) {
    ChunkMask mask{};
    for (int y = min.y; y <= max.y; ++y) {
        std::fill_n(&mask[row_index(y, min.z)], max.z - min.z + 1, bit_run(min.x, max.x - min.x + 1));
    }
    return mask;
}

ChunkMask in_both(const ChunkMask& a, const ChunkMask& b) {
    return row_by_row(a, b, std::bit_and());
}

ChunkMask in_either(const ChunkMask& a, const ChunkMask& b) {
    return row_by_row(a, b, std::bit_or());
}

ChunkMask without(const ChunkMask& mask, const ChunkMask& left_out) {
    return row_by_row(mask, left_out, [](RowMask a, RowMask b) { return a & ~b; });
}

bool has_any(const ChunkMask& mask) {
    static constexpr ChunkMask none{};
    return mask != none;
}

std::uint64_t count_cells(const ChunkMask& mask) {
    std::uint64_t count = 0;
    for (const RowMask row : mask) {
        count += row == 0 ? 0 : std::popcount(row);
    }
    return count;
}

ChunkMask differences(const Chunk& a, const Chunk& b) {
    if (a.palette().size() <= few_kinds) {
        return without(all_cells, cells_alike(a, b));
    }
    ChunkMask mask{};
    for (int row = 0; row < chunk_area; ++row) {
        const RowIndices in_b = b.indices_in(row);
        a.for_each_run(row, [&](std::uint32_t index, int first, int end) {
            for (int x = first; x < end; ++x) {
                mask[row] |= a.palette()[index] != b.palette()[in_b[x]] ? row_bits[x] : 0;
            }
        });
    }
    return mask;
}

void fill_cells(ChunkBuilder& chunk, const ChunkMask& mask, Block block) {
    if (mask == all_cells) {
        chunk.reset(block);
    } else if (has_any(mask)) {
        chunk.paint_all(mask, block);
    }
}

void copy_cells(ChunkBuilder& chunk, const ChunkMask& mask, const Chunk& from) {
    if (from.palette().size() <= few_kinds) {
        for (const Block block : from.palette()) {
            fill_cells(chunk, in_both(from.mask_of(block), mask), block);
        }
        return;
    }
    std::vector<ChunkBuilder::Paint> paints(from.palette().size(), ChunkBuilder::no_paint);
    for (int row = 0; row < chunk_area; ++row) {
        if (mask[row] != 0) {
            RowIndices indices = from.indices_in(row);
            for_each_bit(mask[row], [&](int x) {
                ChunkBuilder::Paint& paint = paints[indices[x]];
                paint = paint == ChunkBuilder::no_paint ? chunk.paint_for(from.palette()[indices[x]]) : paint;
                indices[x] = paint;
            });
            chunk.paint_each(row, mask[row], indices);
        }
    }
}

}  // namespace fieldstone

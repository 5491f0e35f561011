#pragma once

// Sets of a chunk's cells, and painting through them.

#include "voxel/chunk_builder.h"

namespace fieldstone {

inline constexpr ChunkMask all_cells = [] {
    ChunkMask mask;
    mask.fill(full_row);
    return mask;
}();

/// The box of cells from `min` to `max`, both included.
[[nodiscard]] ChunkMask cells_between(LocalPos min, LocalPos max);

[[nodiscard]] ChunkMask in_both(const ChunkMask& a, const ChunkMask& b);
[[nodiscard]] ChunkMask in_either(const ChunkMask& a, const ChunkMask& b);
[[nodiscard]] ChunkMask without(const ChunkMask& mask, const ChunkMask& left_out);

[[nodiscard]] bool has_any(const ChunkMask& mask);
[[nodiscard]] std::uint64_t count_cells(const ChunkMask& mask);

/// The cells in which two chunks have different blocks.
[[nodiscard]] ChunkMask differences(const Chunk& a, const Chunk& b);

void fill_cells(ChunkBuilder& chunk, const ChunkMask& mask, Block block);
void copy_cells(ChunkBuilder& chunk, const ChunkMask& mask, const Chunk& from);

}  // namespace fieldstone

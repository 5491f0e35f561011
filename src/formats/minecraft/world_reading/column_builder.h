#pragma once

#include "formats/block_source.h"
#include "formats/minecraft/world_reading/chunk_translator.h"

namespace fieldstone::formats::world_reading {

/// Makes the chunks of one of our columns from the up to four of Minecraft's that lie in it, and visits them. Cells
/// outside those parts hold `gap`, and a chunk that has nothing else is left out.
void build_column(std::span<const TranslatedChunk> parts, Block gap, const ChunkVisitor& visit);

/// The bounds of a chunk's blocks other than air and gaps; nothing if it has none.
[[nodiscard]] std::optional<Box> bounds_of_blocks(ChunkPos position, const Chunk& chunk);

/// Grows a box, or starts one, so that it holds another.
void enclose(std::optional<Box>& box, const std::optional<Box>& more);

}  // namespace fieldstone::formats::world_reading

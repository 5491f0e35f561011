#pragma once

// New states for blocks that stay where they are: fences that join what a stroke has painted, and doors that open.

#include "edit/painted_blocks.h"
#include "fieldstone/progress.h"

namespace fieldstone::edit {

/// The chunks of some stacks in which a block that follows its neighbours is built.
[[nodiscard]] std::vector<ChunkPos> joining_chunks_in(std::span<const Stack> stacks, const EditSource& edits);

/// Joins the blocks of some chunks that are painted, or are beside what is. Those of the terrain count only if it is
/// looked at. Throws `Error` if it grows too large or is cancelled.
void rejoin(PaintedBlocks& blocks, std::vector<ChunkPos> chunks, bool looks_at_terrain, const Progress& progress);

/// Opens what is closed at a position or closes what is open, with the other half of a door, and returns its new state.
/// Throws `Error` if the block does not open.
Block toggle_open(PaintedBlocks& blocks, BlockPos position);

}  // namespace fieldstone::edit

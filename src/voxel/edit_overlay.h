#pragma once

#include <unordered_map>

#include "voxel/chunk.h"

namespace fieldstone {

/// The blocks that players have set, kept apart from the generated ones so that they outlive unloading.
///
/// A chunk's edits are themselves a chunk, in which a reserved block means "as generated".
class EditOverlay {
public:
    void set(BlockPos position, Block block);

    /// A generated chunk with its edits laid over it.
    [[nodiscard]] ChunkRef applied_to(ChunkRef generated, ChunkPos position) const;

private:
    std::unordered_map<ChunkPos, ChunkRef, ChunkPosHash> edits_;
};

}  // namespace fieldstone

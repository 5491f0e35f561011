#pragma once

#include <map>

#include "voxel/edit_source.h"

namespace fieldstone {

/// The blocks that players have set, kept apart from the generated ones so that they outlive unloading.
/// Those that were set here are in memory, and lie over those of a source.
class EditOverlay {
public:
    /// `as_generated` takes back what was set here.
    void set(BlockPos position, Block block);

    void set_source(std::shared_ptr<const EditSource> source) { source_ = std::move(source); }
    [[nodiscard]] const std::shared_ptr<const EditSource>& source() const { return source_; }

    /// A generated chunk with all its edits laid over it. It may read a file.
    [[nodiscard]] ChunkRef applied_to(ChunkRef generated, ChunkPos position) const;

    /// The same for blocks that have the source's edits already.
    [[nodiscard]] ChunkRef own_applied_to(ChunkRef blocks, ChunkPos position) const;

    /// What was set here in a stack.
    [[nodiscard]] std::vector<EditedChunk> own_in(Stack stack) const;

    /// The same for the columns from `low` to `high`, in `ColumnOrder`.
    [[nodiscard]] std::vector<EditedChunk> own_in(ChunkPos low, ChunkPos high) const;

    /// What was set here so far over what the source has, for any thread.
    [[nodiscard]] std::shared_ptr<const EditSource> snapshot() const;

private:
    std::shared_ptr<const EditSource> source_;
    std::map<ChunkPos, ChunkRef, ColumnOrder> edits_;
};

}  // namespace fieldstone

#pragma once

#include "edit/stroke.h"
#include "terrain/block_cache.h"

namespace fieldstone::edit {

/// A world that a brush reads and changes cell by cell, and that remembers the changes. It belongs to one thread.
class Canvas {
public:
    explicit Canvas(std::shared_ptr<const terrain::BlockCache> world) : world_(std::move(world)) {}

    /// A cell as it is now, and as it was before any change.
    [[nodiscard]] Block at(BlockPos position);
    [[nodiscard]] Block before(BlockPos position) {
        return sheet_at(chunk_of(position)).before->at(local_of(position));
    }

    /// A cell as the recipe gives it.
    [[nodiscard]] Block generated(BlockPos position) {
        return sheet_at(chunk_of(position)).generated->at(local_of(position));
    }

    /// Does nothing outside the world, and for `as_generated`.
    void set(BlockPos position, Block block);

    /// Whether a chunk is known to be all air.
    [[nodiscard]] bool is_empty(ChunkPos position);

    /// A chunk as it is now.
    [[nodiscard]] ChunkRef chunk_at(ChunkPos position);

    /// The changes of a chunk, for painting many cells at once.
    [[nodiscard]] ChunkBuilder& changes_of(ChunkPos position);

    /// The cells that differ from the world so far.
    [[nodiscard]] ChunkChanges changes();

private:
    struct Sheet {
        ChunkRef before;
        ChunkRef generated;
        std::optional<ChunkBuilder> changes;
        ChunkRef built;  ///< of the changes; null if they have grown since
    };

    [[nodiscard]] Sheet& sheet_at(ChunkPos position);

    std::shared_ptr<const terrain::BlockCache> world_;
    std::unordered_map<ChunkPos, Sheet, ChunkPosHash> sheets_;
    std::pair<const ChunkPos, Sheet>* latest_ = nullptr;
};

/// A stroke over some chunks whose cells come from `draw`, once the chunks are locked.
[[nodiscard]] Stroke stroke_drawn_by(const TouchedChunks& chunks, std::function<ChunkChanges(Progress&)> draw);

}  // namespace fieldstone::edit

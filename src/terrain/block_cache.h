#pragma once

#include <unordered_map>

#include "fieldstone/terrain.h"
#include "terrain/chunk_generator.h"

namespace fieldstone::terrain {

/// A terrain with its edits, at any distance. It generates and reads chunks as they are asked for, and keeps the latest
/// few thousand, so it does not see later edits. Imported blocks are their looks. It belongs to one thread at a time,
/// and waits for a server's edits. Every call throws `Error` for edits that are damaged.
class BlockCache final : public BlockView {
public:
    /// The edits may be null.
    BlockCache(Terrain terrain, std::shared_ptr<const EditSource> edits);

    /// Nothing outside the world.
    [[nodiscard]] std::optional<Block> block_at(BlockPos position) const override;

    [[nodiscard]] ChunkRef chunk_at(ChunkPos position) const { return entry_at(position).blocks; }

    /// A chunk as the recipe gives it.
    [[nodiscard]] ChunkRef generated_at(ChunkPos position) const { return entry_at(position).generated; }

private:
    struct Entry {
        ChunkRef generated;
        ChunkRef blocks;
    };

    [[nodiscard]] const Entry& entry_at(ChunkPos position) const;

    Terrain terrain_;
    std::shared_ptr<const EditSource> edits_;
    mutable ChunkGenerator generator_{*terrain_.compiled()};
    mutable std::unordered_map<ChunkPos, Entry, ChunkPosHash> entries_;
    mutable const std::pair<const ChunkPos, Entry>* latest_ = nullptr;
};

}  // namespace fieldstone::terrain

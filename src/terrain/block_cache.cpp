#include "terrain/block_cache.h"

namespace fieldstone::terrain {

BlockCache::BlockCache(Terrain terrain, std::shared_ptr<const EditSource> edits)
    : terrain_(std::move(terrain)), edits_(std::move(edits)) {}

std::optional<Block> BlockCache::block_at(BlockPos position) const {
    return in_world(position) ? std::optional(entry_at(chunk_of(position)).blocks->at(local_of(position)))
                              : std::nullopt;
}

const BlockCache::Entry& BlockCache::entry_at(ChunkPos position) const {
    constexpr std::size_t most_chunks_kept = 4096;
    if (latest_ != nullptr && latest_->first == position) {
        return latest_->second;
    }
    auto found = entries_.find(position);
    if (found == entries_.end()) {
        const EditedStack edited(edits_.get(), {position});
        edited.require_whole();
        const ChunkRef generated = generator_.generate(position);
        Entry entry{generated, edited.blocks(position, [&](ChunkPos /*same*/) { return ChunkRef(generated); })};
        if (entries_.size() == most_chunks_kept) {
            entries_.clear();
        }
        found = entries_.emplace(position, std::move(entry)).first;
    }
    latest_ = &*found;
    return latest_->second;
}

}  // namespace fieldstone::terrain

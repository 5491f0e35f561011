#pragma once

#include <chrono>
#include <mutex>
#include <unordered_map>

#include "voxel/edit_source.h"
#include "voxel/far_columns.h"

namespace fieldstone::world {

/// Brings edits to distant terrain. Any thread may use it.
///
/// What was placed wins its whole column, or a thin tower would vanish, unless it is a speck of about a pixel. What
/// was dug counts where it takes a quarter of the column. Summaries of the source's chunks are kept in memory for the
/// wide levels; no file holds them.
class FarEdits {
public:
    /// Blocks of one kind in a wide column.
    struct Tally {
        Extent heights;
        Block block;
        std::int64_t area = 0;  ///< how many it has in each layer
    };
    using Tallies = std::vector<Tally>;

    /// The source may be null.
    explicit FarEdits(std::shared_ptr<const EditSource> source) : source_(std::move(source)) {}

    [[nodiscard]] const EditSource* source() const { return source_.get(); }

    /// The source's edits have changed in a column of chunks.
    void forget(ChunkPos column);

    /// The columns of chunks, from the first to the last, whose edits matter to a tile.
    [[nodiscard]] static std::array<ChunkPos, 2> reach_of(TilePos tile);

    /// Lays the source's edits and then `own`, in `ColumnOrder`, over a tile. False if it has left some out, because
    /// they were not summarised by the deadline; a later call goes on from there.
    [[nodiscard]] bool apply(std::span<const EditedChunk> own, std::chrono::steady_clock::time_point deadline,
                             FarColumns& columns);

private:
    /// For each wide column of a column of chunks, row by row.
    using Summary = std::vector<Tallies>;

    [[nodiscard]] std::shared_ptr<const Summary> kept_summary(ChunkPos column, bool may_read);
    [[nodiscard]] Summary summarise(ChunkPos column, std::span<const EditedChunk> own, int level) const;

    std::shared_ptr<const EditSource> source_;
    std::mutex mutex_;
    std::unordered_map<ChunkPos, std::shared_ptr<const Summary>, ChunkPosHash> summaries_;
    std::uint64_t changes_ = 0;
};

}  // namespace fieldstone::world

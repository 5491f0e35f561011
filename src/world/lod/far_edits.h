#pragma once

#include <chrono>
#include <mutex>
#include <unordered_map>

#include "voxel/edit_source.h"
#include "voxel/far_columns.h"

namespace fieldstone::world {

/// Brings edits to distant terrain. Any thread may use it.
///
/// What was placed wins its whole column, or a thin tower would vanish, unless the build is a speck of about a pixel.
/// What was dug counts where it takes a quarter of the column. Summaries of the source's chunks are kept in memory for
/// the wide levels; no file holds them.
class FarEdits {
public:
    /// The source may be null.
    explicit FarEdits(std::shared_ptr<const EditSource> source) : source_(std::move(source)) {}

    [[nodiscard]] const EditSource* source() const { return source_.get(); }

    /// Drops the summary of a column of chunks in which the source's edits have changed.
    void forget(ChunkPos column);

    /// The columns of chunks, from the first to the last, whose edits matter to a tile.
    [[nodiscard]] static std::array<ChunkPos, 2> reach_of(TilePos tile);

    /// Lays the source's edits and then `own`, in `ColumnOrder`, over a tile, and adds their lamps to `lamps`.
    /// Returns false if some edits are left out because they were not summarised by the deadline; a later call goes on
    /// from there.
    [[nodiscard]] bool apply(std::span<const EditedChunk> own, std::chrono::steady_clock::time_point deadline,
                             FarColumns& columns, std::vector<FarLamp>& lamps);

private:
    /// A column's coarsest summary, or null if none is kept.
    [[nodiscard]] std::shared_ptr<const EditSummary> kept_summary(ChunkPos column);
    [[nodiscard]] std::vector<EditSummary> read(std::span<const ChunkPos> columns, int level);
    [[nodiscard]] std::vector<EditedChunk> with_own(ChunkPos column, std::span<const EditedChunk> own) const;

    std::shared_ptr<const EditSource> source_;
    std::mutex mutex_;
    std::unordered_map<ChunkPos, std::shared_ptr<const EditSummary>, ChunkPosHash> summaries_;
    std::unordered_map<ChunkPos, std::uint64_t, ChunkPosHash> changed_at_;  ///< the value of `changes_` then
    std::uint64_t changes_ = 0;
};

}  // namespace fieldstone::world

#pragma once

#include <chrono>
#include <map>
#include <mutex>

#include "voxel/edit_source.h"
#include "voxel/far_columns.h"
#include "voxel/summary_cache.h"

namespace fieldstone::world {

/// Brings edits to distant terrain. Any thread may use it.
///
/// What was placed wins its whole column, or a thin tower would vanish, unless the build is a speck of about a pixel.
/// What was dug counts where it takes a quarter of the column. A tile reads only the source's summaries of its own
/// level, so its cost does not depend on how many chunks lie under it.
class FarEdits {
public:
    /// The source may be null.
    explicit FarEdits(std::shared_ptr<const EditSource> source) : source_(std::move(source)) {}

    [[nodiscard]] const EditSource* source() const { return source_.get(); }

    /// Drops the summaries of a column of chunks in which the source's edits have changed.
    void forget(ChunkPos column);

    /// The columns of chunks, from the first to the last, whose edits matter to a tile.
    [[nodiscard]] static std::array<ChunkPos, 2> reach_of(TilePos tile);

    /// Lays the source's edits and then `own`, in `ColumnOrder`, over a tile, and adds their lamps to `lamps`.
    /// Returns false if some edits are left out because they were not summarised by the deadline; a later call goes on
    /// from there.
    [[nodiscard]] bool apply(std::span<const EditedChunk> own, std::chrono::steady_clock::time_point deadline,
                             FarColumns& columns, std::vector<FarLamp>& lamps);

private:
    using Deadline = std::chrono::steady_clock::time_point;
    using OwnColumns = std::map<ChunkPos, std::vector<EditedChunk>, ColumnOrder>;

    /// The summaries of some squares of one level, with null for those that were not ready by the deadline.
    [[nodiscard]] std::vector<SummaryRef> summaries_of(std::span<const SummarySquare> squares, const OwnColumns& own,
                                                       Deadline deadline);
    [[nodiscard]] SummaryRef summary_with_own(SummarySquare square, const OwnColumns& own, Deadline deadline);

    std::shared_ptr<const EditSource> source_;
    std::mutex mutex_;
    SummaryCache<EditSummary> kept_{
        24 << 20};  ///< neighbouring tiles share summaries, and a server need not resend them
};

}  // namespace fieldstone::world

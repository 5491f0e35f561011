#pragma once

#include <map>
#include <mutex>

#include "edit/stroke.h"
#include "fieldstone/region.h"
#include "voxel/edit_source.h"

namespace fieldstone::edit {

/// A source of edits as it would be after a stroke. Nothing is written, and nobody else sees it.
class Preview final : public EditSource {
public:
    explicit Preview(std::shared_ptr<const EditSource> source) : source_(std::move(source)) {}

    /// Threads share one brush, so it must need no scratch memory. Returns the chunks that now read differently.
    [[nodiscard]] std::vector<Stack> show(const Stroke& stroke);

    /// The same for cells that are worked out already. Chunks that the last call had too, alike, are not returned.
    [[nodiscard]] std::vector<Stack> show_changes(const std::shared_ptr<const ChunkChanges>& changes);

    [[nodiscard]] std::vector<EditedChunk> edits_in(Stack stack) const override;
    [[nodiscard]] std::vector<ChunkPos> edited_columns(ChunkPos low, ChunkPos high) const override;
    [[nodiscard]] bool has_edits(ChunkPos low, ChunkPos high) const override;
    [[nodiscard]] std::vector<SummaryRef> summaries(std::span<const SummarySquare> squares,
                                                    std::chrono::steady_clock::time_point deadline) const override;

private:
    struct Shown {
        std::multimap<ChunkPos, Stack, ColumnOrder> stacks;  ///< by column, with y = 0
        Brush brush;
    };

    [[nodiscard]] std::shared_ptr<const Shown> shown() const;

    std::shared_ptr<const EditSource> source_;
    std::shared_ptr<const ChunkChanges> changes_;  ///< null unless they are what is shown
    mutable std::mutex mutex_;
    std::shared_ptr<const Shown> shown_ = std::make_shared<const Shown>();
};

/// A box of a world that has nothing but what a stroke paints. Its brush must need no scratch memory.
[[nodiscard]] Region region_of(const Stroke& stroke, const Box& box);

}  // namespace fieldstone::edit

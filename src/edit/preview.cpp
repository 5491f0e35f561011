#include "edit/preview.h"

#include "voxel/imported/imported_blocks.h"

namespace fieldstone::edit {
namespace {

class NoEdits final : public EditSource {
public:
    [[nodiscard]] std::vector<EditedChunk> edits_in(Stack /*stack*/) const override { return {}; }
    [[nodiscard]] std::vector<ChunkPos> edited_columns(ChunkPos /*low*/, ChunkPos /*high*/) const override {
        return {};
    }
};

/// The summaries of some squares, up to the first that the source does not have ready.
std::vector<SummaryRef> ready_summaries(const EditSource& source, std::span<const SummarySquare> squares,
                                        std::chrono::steady_clock::time_point deadline) {
    std::vector<SummaryRef> all;
    while (all.size() < squares.size()) {
        const std::vector<SummaryRef> more = source.summaries(squares.subspan(all.size()), deadline);
        if (more.empty()) {
            break;
        }
        all.insert(all.end(), more.begin(), more.end());
    }
    return all;
}

}  // namespace

Region region_of(const Stroke& stroke, const Box& box) {
    static const Terrain nothing(Recipe::parse("version = 1\nterrain.solid = 'y > 1e12'"));
    const auto edits = std::make_shared<Preview>(std::make_shared<NoEdits>());
    std::ignore = edits->show(stroke);
    return {nothing, box, edits};
}

std::vector<Stack> Preview::show(const Stroke& stroke) {
    changes_.reset();
    const auto next = std::make_shared<Shown>();
    next->brush = stroke.make_brush ? stroke.make_brush() : Brush();
    for (const Stack& stack : stroke.stacks) {
        next->stacks.emplace(ChunkPos{stack.low.x, 0, stack.low.z}, stack);
    }
    std::vector<Stack> changed = stroke.stacks;
    const std::lock_guard lock(mutex_);
    std::ranges::transform(shown_->stacks, std::back_inserter(changed), [](const auto& it) { return it.second; });
    shown_ = next;
    return changed;
}

std::vector<Stack> Preview::show_changes(const std::shared_ptr<const ChunkChanges>& changes) {
    const std::shared_ptr<const ChunkChanges> earlier = changes_;
    std::vector<Stack> changed = show(stroke_of(changes));
    changes_ = changes;
    std::erase_if(changed, [&](const Stack& stack) {
        if (!earlier || !earlier->contains(stack.low) || !changes->contains(stack.low)) {
            return false;
        }
        const Chunk& old = *earlier->at(stack.low);
        const Chunk& next = *changes->at(stack.low);
        return std::ranges::equal(old.palette(), next.palette()) && std::ranges::equal(old.planes(), next.planes());
    });
    return changed;
}

std::shared_ptr<const Preview::Shown> Preview::shown() const {
    const std::lock_guard lock(mutex_);
    return shown_;
}

std::vector<EditedChunk> Preview::edits_in(Stack stack) const {
    const std::shared_ptr<const Shown> now = shown();
    std::vector<EditedChunk> chunks = source_->edits_in(stack);
    const auto paint = [&](ChunkPos position) {
        auto found = std::ranges::lower_bound(chunks, position, ColumnOrder(), &EditedChunk::position);
        if (found == chunks.end() || found->position != position) {
            found = chunks.insert(found, {position, std::make_shared<const Chunk>(as_generated)});
        }
        if (found->edits) {
            ChunkBuilder edits(*found->edits);
            now->brush(position, edits);
            found->edits = looks_of(edits.build());
        }
    };
    for (auto [next, end] = now->stacks.equal_range({stack.low.x, 0, stack.low.z}); next != end; ++next) {
        for (int y = std::max(stack.low.y, next->second.low.y); y <= std::min(stack.high_y, next->second.high_y); ++y) {
            paint({stack.low.x, y, stack.low.z});
        }
    }
    return chunks;
}

std::vector<ChunkPos> Preview::edited_columns(ChunkPos low, ChunkPos high) const {
    std::vector<ChunkPos> columns = source_->edited_columns(low, high);
    const std::size_t stored = columns.size();
    for_each_in_columns(shown()->stacks, low, high, [&](ChunkPos column, Stack) { columns.push_back(column); });
    if (columns.size() > stored) {
        std::ranges::sort(columns, ColumnOrder());
        columns.erase(std::unique(columns.begin(), columns.end()), columns.end());
    }
    return columns;
}

bool Preview::has_edits(ChunkPos low, ChunkPos high) const {
    return has_in_columns(shown()->stacks, low, high) || source_->has_edits(low, high);
}

/// The source has the summaries of the squares that the stroke does not touch. They are asked for together, since
/// each call may be a round trip to a server.
std::vector<SummaryRef> Preview::summaries(std::span<const SummarySquare> squares,
                                           std::chrono::steady_clock::time_point deadline) const {
    const std::shared_ptr<const Shown> now = shown();
    const auto is_touched = [&](SummarySquare square) {
        return has_in_columns(now->stacks, square.first(), square.last());
    };
    std::vector<SummarySquare> untouched;
    std::ranges::remove_copy_if(squares, std::back_inserter(untouched), is_touched);
    const std::vector<SummaryRef> stored = ready_summaries(*source_, untouched, deadline);

    std::vector<SummaryRef> all;
    auto next_stored = stored.begin();
    for (const SummarySquare square : squares) {
        if (is_touched(square)) {
            const std::vector<SummaryRef> made = EditSource::summaries({&square, 1}, deadline);
            if (made.empty()) {
                break;
            }
            all.push_back(made.front());
        } else if (next_stored != stored.end()) {
            all.push_back(*next_stored++);
        } else {
            break;
        }
    }
    return all;
}

}  // namespace fieldstone::edit

#include "edit/painting.h"

#include "base/parallel.h"

namespace fieldstone::edit {
namespace {

/// One thread's share of a stroke.
class Painter {
public:
    Painter(const Stroke& stroke, const store::Save& save, RecordSize& size, Progress& progress)
        : stroke_(stroke), save_(save), size_(size), progress_(progress), brush_(stroke.make_brush()) {}

    void paint(Stack stack) {
        std::vector<store::StoredChunk> stored = save_.stored_in(stack);
        auto next = stored.begin();
        for (ChunkPos position = stack.low; position.y <= stack.high_y; ++position.y) {
            progress_.advance();
            const bool is_stored = next != stored.end() && next->position == position;
            paint(is_stored ? std::move(*next++) : store::StoredChunk{position});
        }
    }

    Painting painting;

private:
    void paint(store::StoredChunk chunk) {
        ChunkBuilder edits(*unpacked(chunk));
        const std::uint64_t blocks = brush_(chunk.position, edits);
        if (!chunk.damage.empty()) {
            give_up(chunk);
        }
        if (blocks == 0) {
            return;
        }
        painting.blocks += blocks;
        store::Packed after = save_.codec().pack(*edits.build());
        if (after != chunk.packed || !chunk.damage.empty()) {
            size_.add(chunk.packed.size() + after.size());
            painting.changes.push_back({chunk.position, std::move(chunk.packed), std::move(after)});
        }
    }

    /// Notes in the chunk any damage that unpacking finds.
    ChunkRef unpacked(store::StoredChunk& chunk) const {
        try {
            return save_.codec().unpack(chunk.packed);
        } catch (const Error& error) {
            chunk = {chunk.position, {}, store::damage_message(chunk.position, error)};
            return save_.codec().unpack({});
        }
    }

    void give_up(const store::StoredChunk& chunk) {
        const Box box = overlap(box_of(chunk.position), world_box);
        if (!stroke_.given_up || overlap(*stroke_.given_up, box) != box) {
            throw Error(chunk.damage);
        }
        ++painting.damaged_chunks;
    }

    const Stroke& stroke_;
    const store::Save& save_;
    RecordSize& size_;
    Progress& progress_;
    Brush brush_;
};

}  // namespace

Painting paint(const Stroke& stroke, const store::Save& save, int threads, Progress& progress) {
    progress.expect(stroke.chunks());

    RecordSize size;
    const auto painters = in_parallel(
        threads, stroke.stacks.size(), [&] { return std::make_unique<Painter>(stroke, save, size, progress); },
        [&](const std::unique_ptr<Painter>& painter, std::size_t i) { painter->paint(stroke.stacks[i]); });
    Painting whole;
    for (const auto& painter : painters) {
        std::ranges::move(std::exchange(painter->painting.changes, {}), std::back_inserter(whole.changes));
        whole.blocks += painter->painting.blocks;
        whole.damaged_chunks += painter->painting.damaged_chunks;
    }
    std::ranges::sort(whole.changes, ColumnOrder(), &ChunkChange::position);
    return whole;
}

}  // namespace fieldstone::edit

// The members of `Editor` that turn a stroke into a step.

#include <fmt/format.h>

#include "base/text.h"
#include "edit/editor.h"
#include "edit/restating.h"

namespace fieldstone::edit {
namespace {

/// A generous size for the step of a single block, which includes its chunk.
constexpr std::size_t bytes_of_block_step = 64 << 10;

/// Old steps of about this size settle in the time that a run takes anyway.
constexpr std::size_t most_bytes_displaced_by(std::size_t blocks) {
    return (32 + blocks) << 10;
}

}  // namespace

Outcome Editor::carry_out(const Use& use, Progress& progress) {
    require_in_world(use.position);
    const Box both_halves{use.position + glm::ivec3(0, -1, 0), use.position + glm::ivec3(0, 1, 0)};
    Outcome outcome{.lock = locks_->lock({checked_stacks(overlap(both_halves, world_box))}, progress)};
    const Stroke nothing;
    PaintedBlocks blocks(nothing, *save_, [this] { return kept_terrain(); });
    const Block block = toggle_open(blocks, use.position);
    outcome.text = fmt::format("use: {} the {}", block.property("open") == "true" ? "opened" : "closed", block.shape());
    Draft draft = draft_of(blocks.restated_stroke(), progress);
    draft.restated = blocks.restated_cells();
    commit("use", std::move(draft), outcome);
    return outcome;
}

Outcome Editor::draw(const std::string& label, const Stroke& stroke, Progress& progress) {
    require_permissions(static_cast<double>(stroke.chunks()), /*changes_recipe=*/false);
    Outcome outcome{.lock = locks_->lock({stroke.stacks}, progress)};
    Draft draft = joined_draft_of(stroke, outcome.lock, progress);
    const Painting& painting = draft.painting;
    outcome.text = fmt::format("{}: {}", label, counted(painting.blocks, "block"));
    if (painting.damaged_chunks > 0) {
        outcome.text += "; gave up " + counted(painting.damaged_chunks, "damaged chunk");
    }
    commit(label, std::move(draft), outcome);
    return outcome;
}

std::vector<Outcome> Editor::set_each(std::span<const PlacedBlock> blocks) {
    AreaLocks::Lock lock;
    std::vector<BlockStep> steps = steps_for(blocks, lock);
    if (steps.empty()) {
        return {};
    }
    std::vector<Outcome> outcomes(blocks.size(), {.text = "set: 1 block", .lock = lock});
    store::Batch batch;
    for (std::size_t i = 0; i < steps.size(); ++i) {
        history().add(steps[i].id, "set", steps[i].batch);
        batch.absorb(std::move(steps[i].batch));
        if (steps[i].has_changed) {
            outcomes[i].changed = {chunk_of(blocks[i].position)};
        }
    }
    save_->write(std::move(batch));
    settle_old_steps(lock);
    return outcomes;
}

std::vector<BlockStep> Editor::steps_for(std::span<const PlacedBlock> blocks, AreaLocks::Lock& lock) {
    try {
        const Stroke stroke = stroke_of(SetBlocks{{blocks.begin(), blocks.end()}});
        lock = locks_->try_lock({stroke.stacks}, nullptr);
        if (!lock || latest_terrain_->has_joining_blocks(*save_, options_.simd)) {
            return {};
        }
        const std::size_t count = blocks.size();
        if (history().bytes_displaced_by(count, count * bytes_of_block_step) > most_bytes_displaced_by(count)) {
            return {};
        }
        const auto burst = save_->burst();
        if (stroke.border && !joining_chunks_in(*stroke.border, *save_).empty()) {
            return {};
        }
        return block_steps(blocks, player_, *save_);
    } catch (const std::exception&) {
        return {};  // `apply` finds out which block has the fault
    }
}

Editor::Draft Editor::draft_of(const Stroke& stroke, Progress& progress) const {
    const store::StoredLayer row{save_->new_step(), player_};
    return {row.step, paint(stroke, row, *save_, options_.threads, progress)};
}

Editor::Draft Editor::joined_draft_of(const Stroke& stroke, AreaLocks::Lock& lock, Progress& progress) const {
    const auto prepared_draft = [&] {
        if (stroke.prepare) {
            stroke.prepare(progress);
        }
        return draft_of(stroke, progress);
    };
    Draft draft = prepared_draft();
    if (!stroke.border) {
        return draft;
    }
    const std::vector<Stack>& border = *stroke.border;
    const auto joining_in_border = [&] {
        const auto burst = save_->burst();
        return joining_chunks_in(border, *save_);
    };
    const bool looks_at_terrain = latest_terrain_->has_joining_blocks(*save_, options_.simd);
    if (!looks_at_terrain && draft.painting.joining.empty() && joining_in_border().empty()) {
        return draft;
    }
    Area wide{stroke.stacks};
    std::ranges::copy(border, std::back_inserter(wide.stacks));
    lock = locks_->try_lock(wide, lock);
    if (!lock) {  // to wait with a part of the area in hand could deadlock
        lock = locks_->lock(wide, progress);
        draft = prepared_draft();
    }
    std::vector<ChunkPos> chunks = looks_at_terrain ? chunks_in(wide.stacks) : joining_in_border();
    if (!looks_at_terrain) {
        std::ranges::copy(draft.painting.joining, std::back_inserter(chunks));
    }
    PaintedBlocks blocks(stroke, *save_, [this] { return kept_terrain(); });
    rejoin(blocks, std::move(chunks), looks_at_terrain, progress);
    if (blocks.has_states()) {
        const Stroke whole = blocks.restated_stroke();
        require_permissions(static_cast<double>(whole.chunks()), /*changes_recipe=*/false);
        draft = draft_of(whole, progress);
        draft.restated = blocks.restated_cells();
    }
    return draft;
}

void Editor::commit(const std::string& label, Draft draft, Outcome& outcome) {
    outcome.restated = std::move(draft.restated);
    history().add(draft.step, label, draft.painting.batch);
    write(std::move(draft.painting.batch), outcome);
    settle_old_steps(outcome.lock);
}

}  // namespace fieldstone::edit

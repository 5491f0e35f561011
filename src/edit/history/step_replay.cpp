#include "edit/history/step_replay.h"

#include "edit/history/layer_stack.h"
#include "edit/history/recipe_layers.h"
#include "jobs/parallel.h"

namespace fieldstone::edit {
namespace {

/// Calls `change(stack, replay)` for each stack of the chunks, with a replay for each thread. A chunk that is quickly
/// changed is mostly reading, for which threads would only queue up, so others join in only if the chunks are slow.
template <typename Change>
Replay change_stacks(const store::Save& save, const std::vector<ChunkPos>& chunks, int threads, Change change) {
    constexpr std::chrono::microseconds quick_chunk{20};
    const std::vector<Stack> stacks = stacks_of(chunks);
    auto alone_until = jobs::Clock::now() + std::chrono::milliseconds(5);
    const auto burst = save.burst();
    Replay whole;
    std::size_t done = 0;
    for (; done < stacks.size() && jobs::Clock::now() < alone_until; ++done) {
        change(stacks[done], whole);
        alone_until += quick_chunk * (stacks[done].high_y - stacks[done].low.y + 1);
    }
    std::vector<Replay> shares = jobs::parallel_for(
        threads, stacks.size() - done, [] { return Replay(); },
        [&](Replay& share, std::size_t i) { change(stacks[done + i], share); });
    for (Replay& share : shares) {
        whole.batch.absorb(std::move(share.batch));
        whole.damaged_chunks += share.damaged_chunks;
    }
    return whole;
}

void replay_fields(const store::Save& save, const Footprint& footprint, Replay& replay) {
    if (!footprint.fields.empty()) {
        const Recipe recipe = replayed_recipe(save, footprint.fields, replay.batch);
        replay.recipe = store::RecipeRecord::of(recipe) != save.recipe_record() ? std::optional(recipe) : std::nullopt;
    }
}

}  // namespace

void Footprint::add(const store::Subject& subject) {
    const std::optional<ChunkPos> chunk = store::chunk_in(subject);
    chunk ? chunks.push_back(*chunk) : fields.push_back(subject);
}

Replay replay_with_undone(const store::Save& save, const Footprint& footprint, store::StepId step, bool is_undone,
                          int threads, Progress& progress) {
    progress.expect(footprint.chunks.size());
    Replay replay = change_stacks(save, footprint.chunks, threads, [&](Stack stack, Replay& share) {
        for (store::StoredChunk& chunk : save.every_chunk_in(stack)) {
            progress.advance();
            LayerStack(save, chunk.position, share.batch).set_undone(std::move(chunk), step, is_undone);
        }
    });
    for (const store::Subject& field : footprint.fields) {
        for (store::StoredLayer& layer : save.layers(field, step, 1)) {
            if (layer.step == step && !layer.is_damaged) {
                layer.is_undone = is_undone;
                replay.batch.layers[{field, step}] = std::move(layer);
            }
        }
    }
    replay_fields(save, footprint, replay);
    return replay;
}

Replay replay_without(const store::Save& save, const Footprint& footprint, const std::string& player, int threads,
                      Progress& progress) {
    progress.expect(footprint.chunks.size());
    Replay replay = change_stacks(save, footprint.chunks, threads, [&](Stack stack, Replay& share) {
        for (store::StoredChunk& chunk : save.every_chunk_in(stack)) {
            progress.advance();
            try {
                LayerStack(save, chunk.position, share.batch).remove_player(std::move(chunk), player);
            } catch (const Error&) {
                ++share.damaged_chunks;
            }
        }
    });
    for (const store::Subject& field : footprint.fields) {
        for (const store::StoredLayer& layer : save.layers(field)) {
            if (layer.step > 0 && layer.player == player) {
                replay.batch.layers[{field, layer.step}] = std::nullopt;
            }
        }
    }
    replay_fields(save, footprint, replay);
    return replay;
}

store::Batch settle_steps(const store::Save& save, const Footprint& footprint, std::span<const store::StepId> steps,
                          int threads) {
    Replay replay = change_stacks(save, footprint.chunks, threads, [&](Stack stack, Replay& share) {
        for (ChunkPos position = stack.low; position.y <= stack.high_y; ++position.y) {
            LayerStack(save, position, share.batch).settle(steps);
        }
    });
    for (const store::Subject& field : footprint.fields) {
        settle_field(save, field, steps.front(), replay.batch);
    }
    return std::move(replay.batch);
}

}  // namespace fieldstone::edit

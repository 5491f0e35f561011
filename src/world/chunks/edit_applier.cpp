#include "world/chunks/edit_applier.h"

#include "world/chunks/sky_survey.h"

namespace fieldstone::world {

void EditApplier::set_block(BlockPos position, Block block) {
    area_.edits.set(position, block);
    edited_columns_.insert(chunk_of({position.x, 0, position.z}));
    if (const std::optional<Box> shaded = area_.columns.note(position, block, [&] { return top_below(position); })) {
        meshes_.remesh_around(*shaded, MeshUpdater::Urgency::in_turn);
    }
    ChunkEntry* const entry = area_.chunks.find(chunk_of(position));
    if (!entry || !entry->blocks()) {
        return;
    }
    area_.chunks.replace(*entry, area_.edits.own_applied_to(entry->blocks(), chunk_of(position)));
    meshes_.remesh_around({position, position}, MeshUpdater::Urgency::at_once);
}

/// The highest block under a place that gives shade, if the loaded chunks show what a survey would find.
std::optional<int> EditApplier::top_below(BlockPos position) {
    const int ceiling = area_.terrain.sky().ceiling >> chunk_shift;
    for (--position.y; in_world(position); --position.y) {
        const ChunkPos chunk = chunk_of(position);
        const bool is_surveyed = chunk.y <= ceiling && ceiling - chunk.y < static_cast<int>(SkySurvey::most_chunks);
        const ChunkEntry* const entry = is_surveyed ? area_.chunks.find(chunk) : nullptr;
        if (entry == nullptr || !entry->is_current() || entry->reload_ticket != 0 || to_reload_.contains(chunk)) {
            break;
        }
        if (light::shades(entry->blocks()->at(local_of(position)))) {
            return position.y;
        }
    }
    return std::nullopt;
}

void EditApplier::reload(Stack stack) {
    area_.columns.outdate(stack.low);
    edited_columns_.insert({stack.low.x, 0, stack.low.z});
    const int middle = area_.focus.value_or(ChunkPos()).y;
    const int reach = area_.range.view() / chunk_size + 4;  // nothing is kept further away
    for (int y = std::max(stack.low.y, middle - reach); y <= std::min(stack.high_y, middle + reach); ++y) {
        if (ChunkEntry* entry = area_.chunks.find({stack.low.x, y, stack.low.z})) {
            entry->reload_ticket = 0;
            to_reload_.insert({stack.low.x, y, stack.low.z});
        }
    }
}

void EditApplier::settle(BlockPos position, bool is_taken) {
    area_.edits.set(position, as_generated);
    edited_columns_.insert(chunk_of({position.x, 0, position.z}));
    const ChunkEntry* const entry = area_.chunks.find(chunk_of(position));
    if (!is_taken || (entry != nullptr && (!entry->is_current() || entry->reload_ticket != 0))) {
        reload({chunk_of(position)});
    }
}

void EditApplier::submit_jobs() {
    submit_reloads();
    submit_surveys();
}

/// A chunk that is being generated may have been read before the change, so it waits and is read again.
void EditApplier::submit_reloads() {
    for (auto next = to_reload_.begin(); next != to_reload_.end() && !jobs_.is_full();) {
        ChunkEntry* const entry = area_.chunks.find(*next);
        if (entry && entry->is_current()) {
            ChunkJobPtr job = jobs_.create(ChunkJob::Kind::reload, area_.terrain);
            area_.add_chunk_to(*job, *next);
            entry->reload_ticket = job->ticket;
            jobs_.submit(std::move(job), /*is_urgent=*/true);
        }
        next = entry && entry->state() == ChunkState::generating ? std::next(next) : to_reload_.erase(next);
    }
}

void EditApplier::submit_surveys() {
    while (const std::optional<ChunkPos> column = jobs_.is_full() ? std::nullopt : area_.columns.take_outdated()) {
        ChunkJobPtr job = jobs_.create(ChunkJob::Kind::generate, area_.terrain);
        area_.add_survey_to(*job, *column);
        jobs_.submit(std::move(job), /*is_urgent=*/true);
    }
}

void EditApplier::accept(const ChunkJob& job) {
    for (std::size_t i = 0; i < job.generated.size(); ++i) {
        const ChunkPos position = job.positions[i];
        if (ChunkEntry* entry = area_.chunks.find(position); entry && entry->reload_ticket == job.ticket) {
            const ChunkRef edited = area_.edits.own_applied_to(job.generated[i], position);
            entry->reload_ticket = 0;
            area_.chunks.replace(*entry, edited, area_.is_shared(position, edited));
            // Even unchanged cells count: a neighbour's mesh may date from before this chunk was last loaded.
            meshes_.remesh_around(box_of(position), MeshUpdater::Urgency::soon);
        }
    }
}

void EditApplier::take_back(const ChunkJob& job) {
    for (const ChunkPos position : job.positions) {
        reload({position});
    }
}

}  // namespace fieldstone::world

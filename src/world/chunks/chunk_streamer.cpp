#include "world/chunks/chunk_streamer.h"

namespace fieldstone::world {

void ChunkStreamer::update(ChunkPos focus) {
    while (ChunkJobPtr job = jobs_.take_finished()) {
        accept(std::move(job));
    }
    if (std::exchange(area_.focus, focus) != focus) {
        refocus();
    } else {
        loader_.unload_some();
    }
    loader_.load_periodic();
    applier_.submit_jobs();
    meshes_.submit_jobs();
    loader_.submit_jobs();
}

void ChunkStreamer::set_terrain(Terrain terrain) {
    jobs_.outdate_all();
    area_.set_terrain(std::move(terrain));
    meshes_.forget_requests();
    applier_.forget_requests();
    refocus();
}

void ChunkStreamer::set_view(int view) {
    area_.range = ViewRange(view);
    refocus();
}

void ChunkStreamer::set_edit_source(std::shared_ptr<const EditSource> source) {
    area_.edits.set_source(std::move(source));
    set_terrain(area_.terrain);
}

std::optional<Block> ChunkStreamer::block_at(BlockPos position) const {
    const Chunk* const chunk = in_world(position) ? blocks_of(chunk_of(position)) : nullptr;
    return chunk ? std::optional(chunk->at(local_of(position))) : std::nullopt;
}

std::optional<Light> ChunkStreamer::light_at(BlockPos position) {
    const ChunkPos chunk = chunk_of(position);
    const ChunkEntry* const entry = in_world(position) ? area_.chunks.find(chunk) : nullptr;
    const std::optional<light::Skyline> tops = area_.skyline(chunk);
    if (entry == nullptr || !entry->has_all_neighbours() || !tops) {
        return std::nullopt;
    }
    const light::ChunkLight& light =
        meshes_.lighter().light(area_.chunks.neighbourhood(chunk), *tops, origin_of(chunk).y);
    const auto level = [&](int channel) { return light.level(channel, local_of(position)); };
    return Light{level(light::sky_channel), {level(1), level(2), level(3)}};
}

bool ChunkStreamer::is_complete() const {
    return jobs_.out() == 0 && loader_.is_complete() && !meshes_.has_requests() && !applier_.has_requests();
}

void ChunkStreamer::accept(ChunkJobPtr job) {
    if (job->outdated.stop_requested()) {
        return jobs_.recycle(std::move(job));
    }
    if (job->is_periodic) {
        area_.periodic->accept(*job);
    } else if (job->kind == ChunkJob::Kind::mesh) {
        return meshes_.accept(std::move(job));
    } else {
        accept_blocks(*job);
    }
    jobs_.recycle(std::move(job));
}

void ChunkStreamer::accept_blocks(const ChunkJob& job) {
    if (job.surveyed) {
        if (const auto changed = area_.columns.accept(*job.surveyed, job.ticket, job.tops, meshes_.candidates())) {
            meshes_.remesh_around(*changed, MeshUpdater::Urgency::in_turn);
        }
    }
    if (job.kind == ChunkJob::Kind::reload) {
        applier_.accept(job);
    } else {
        loader_.accept(job);
    }
    damage_.insert(damage_.end(), job.damage.begin(), job.damage.end());
}

void ChunkStreamer::take_back(const ChunkJob& job) {
    if (job.surveyed) {
        area_.columns.outdate(*job.surveyed);
    }
    if (job.is_periodic && !job.outdated.stop_requested()) {
        area_.periodic->take_back(job);
    }
    switch (job.kind) {
        case ChunkJob::Kind::generate: return loader_.take_back(job);
        case ChunkJob::Kind::reload: return applier_.take_back(job);
        case ChunkJob::Kind::mesh: return meshes_.take_back(job);
    }
}

/// Jobs that have not started were chosen for another focus, view or terrain, so all are taken back and chosen afresh.
void ChunkStreamer::refocus() {
    if (!area_.focus) {
        return;
    }
    for (ChunkJobPtr& job : jobs_.take_unstarted()) {
        take_back(*job);
        jobs_.recycle(std::move(job));
    }
    loader_.restart();
}

}  // namespace fieldstone::world

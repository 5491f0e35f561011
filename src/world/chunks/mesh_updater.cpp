#include "world/chunks/mesh_updater.h"

#include <algorithm>

namespace fieldstone::world {
namespace {

/// The owner's thread remeshes this many edited chunks itself in one delivery, and leaves the rest to the workers.
constexpr int most_chunks_remeshed_at_once = 32;

/// A delivery takes this many of the workers' meshes of edited chunks, whatever its budget.
constexpr int most_hurried_meshes = 64;

}  // namespace

void MeshUpdater::start() {
    stop();
    is_meshing_ = true;
    for (auto& [position, entry] : area_.chunks) {
        to_mesh_.push_back(position);
    }
}

void MeshUpdater::stop() {
    is_meshing_ = false;
    for (auto& [position, entry] : area_.chunks) {
        entry.is_uploaded = entry.was_shown = false;
        if (entry.is_current()) {
            entry.become(ChunkState::generated);
        }
    }
    for (ChunkJobPtr& job : std::exchange(to_show_, {})) {
        jobs_.recycle(std::move(job));
    }
    edited_.clear();
    to_hide_.clear();
    to_show_periodic_.clear();
}

void MeshUpdater::forget_requests() {
    to_mesh_.clear();
    to_show_periodic_.clear();
    edited_.clear();
}

/// A change reaches as far as light does.
void MeshUpdater::remesh_around(const Box& changed, Urgency urgency) {
    if (!is_meshing_ || !area_.focus) {
        return;
    }
    const Box reached =
        overlap(grown(changed, light::brightest), grown(box_of(*area_.focus), area_.range.view() + 4 * chunk_size));
    if (reached != Box::between(reached.min, reached.max)) {
        return;
    }
    Stacks(reached).for_each_chunk([&](ChunkPos position) {
        if (ChunkEntry* touched = area_.chunks.find(position); touched && touched->is_current()) {
            touched->become(ChunkState::generated);  // which makes any mesh that is under way stale
            touched->is_hurried = touched->is_hurried || urgency == Urgency::soon;
            if (urgency == Urgency::at_once) {
                edited_.insert(position);
            } else {
                to_mesh_.push_back(position);
            }
        }
    });
}

void MeshUpdater::hide(ChunkPos position, ChunkEntry& entry) {
    if (std::exchange(entry.is_uploaded, false)) {
        to_hide_.push_back(position);
    }
}

void MeshUpdater::submit_jobs() {
    if (!is_meshing_) {
        return to_mesh_.clear();
    }
    std::ranges::sort(to_mesh_, std::greater(),
                      [&](ChunkPos position) { return squared_length(position - *area_.focus); });
    for (; !to_mesh_.empty() && !jobs_.is_full() &&
           jobs_.meshes_out() * usual_mesh_bytes_ < ChunkJobPool::most_mesh_bytes_out;
         to_mesh_.pop_back()) {
        if (ChunkJobPtr job = edited_.contains(to_mesh_.back()) ? nullptr : begin_meshing(to_mesh_.back())) {
            jobs_.submit(std::move(job), /*is_urgent=*/true);
        }
    }
}

ChunkJobPtr MeshUpdater::begin_meshing(ChunkPos position) {
    ChunkEntry* const entry = area_.chunks.find(position);
    if (!is_meshing_ || !entry || entry->state() != ChunkState::generated || !entry->has_all_neighbours()) {
        return nullptr;
    }
    if (area_.periodic && area_.periodic->matches(position, area_.chunks)) {
        to_show_periodic_.push_back(position);
        return nullptr;
    }
    Neighbourhood neighbourhood = area_.chunks.neighbourhood(position);
    if (mesh::is_faceless(neighbourhood)) {
        hide(position, *entry);
        entry->become(ChunkState::shown);
        return nullptr;
    }
    const std::optional<light::Skyline> tops = area_.skyline(position);
    if (!tops) {
        area_.columns.wake_later(position);
        return nullptr;
    }
    ChunkJobPtr job = jobs_.create(ChunkJob::Kind::mesh, area_.terrain);
    job->skyline = *tops;
    job->positions.push_back(position);
    job->neighbourhood = std::move(neighbourhood);
    entry->become(ChunkState::meshing, job->ticket);
    return job;
}

void MeshUpdater::accept(ChunkJobPtr job) {
    ChunkEntry* const entry = area_.awaiting(*job, job->positions[0]);
    if (!entry) {
        return jobs_.recycle(std::move(job));
    }
    entry->become(ChunkState::meshed, job->ticket);
    job->neighbourhood = {};
    job->skyline = {};
    entry->is_hurried ? to_show_.push_front(std::move(job)) : to_show_.push_back(std::move(job));
}

void MeshUpdater::take_back(const ChunkJob& job) {
    if (ChunkEntry* const entry = area_.awaiting(job, job.positions[0])) {
        entry->become(ChunkState::generated);
        to_mesh_.push_back(job.positions[0]);
    }
}

void MeshUpdater::deliver(MeshSink& sink, std::size_t budget_bytes) {
    deliver_hidden(sink);
    deliver_edits(sink);
    deliver_hurried(sink);
    for (std::size_t used_bytes = deliver_periodic(sink, budget_bytes); !to_show_.empty() && used_bytes < budget_bytes;
         to_show_.pop_front()) {
        used_bytes += show(std::move(to_show_.front()), sink);
    }
}

void MeshUpdater::deliver_hidden(MeshSink& sink) {
    for (const ChunkPos position : std::exchange(to_hide_, {})) {
        sink.hide(position);
    }
}

/// Returns the bytes that the sink has copied.
std::size_t MeshUpdater::deliver_periodic(MeshSink& sink, std::size_t budget_bytes) {
    std::size_t used_bytes = 0;
    for (; !to_show_periodic_.empty() && used_bytes < budget_bytes; to_show_periodic_.pop_front()) {
        const ChunkPos position = to_show_periodic_.front();
        if (ChunkEntry* entry = area_.chunks.find(position); entry && entry->state() == ChunkState::generated &&
                                                             entry->has_all_neighbours() &&
                                                             area_.periodic->matches(position, area_.chunks)) {
            const ChunkMesh& shared = area_.periodic->mesh_at(position);
            sink.show(position, shared);
            used_bytes += sink.copies_shared_meshes() ? shared.mesh.quads.size() * sizeof(mesh::Quad) : 0;
            entry->is_uploaded = true;
            entry->become(ChunkState::shown);
        }
    }
    return used_bytes;
}

void MeshUpdater::deliver_edits(MeshSink& sink) {
    int remeshed = 0;
    for (const ChunkPos position : std::exchange(edited_, {})) {
        if (remeshed == most_chunks_remeshed_at_once) {
            to_mesh_.push_back(position);
        } else if (ChunkJobPtr job = begin_meshing(position)) {
            edit_mesher_->run(*job);
            area_.chunks.find(position)->become(ChunkState::meshed, job->ticket);
            show(std::move(job), sink);
            ++remeshed;
        }
    }
    deliver_hidden(sink);  // the chunks that have lost their last face
}

void MeshUpdater::deliver_hurried(MeshSink& sink) {
    for (int count = 0; count < most_hurried_meshes && !to_show_.empty(); ++count, to_show_.pop_front()) {
        if (const ChunkEntry* entry = area_.chunks.find(to_show_.front()->positions[0]); entry && !entry->is_hurried) {
            return;
        }
        show(std::move(to_show_.front()), sink);
    }
}

std::size_t MeshUpdater::show(ChunkJobPtr job, MeshSink& sink) {
    std::size_t bytes = 0;
    if (ChunkEntry* entry = area_.awaiting(*job, job->positions[0])) {
        sink.show(job->positions[0], job->meshed);
        bytes = job->meshed.mesh.quads.size() * sizeof(mesh::Quad);
        usual_mesh_bytes_ = (7 * usual_mesh_bytes_ + bytes) / 8;
        entry->is_uploaded = true;
        entry->is_hurried = false;
        entry->become(ChunkState::shown);
    }
    jobs_.recycle(std::move(job));
    return bytes;
}

}  // namespace fieldstone::world

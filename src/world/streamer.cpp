#include "world/streamer.h"

#include <algorithm>

namespace fieldstone::world {
namespace {

/// Enough to keep the workers busy between two slow frames. Half are kept for meshing, so that near chunks are
/// shown while far ones are still being generated.
constexpr std::size_t most_jobs_out = 512;

/// A job generates the needed chunks of a stack this high, which share all work that does not vary with height.
constexpr int stack_height = 8;

/// The owner's thread remeshes this many edited chunks itself in one delivery, and leaves the rest to the workers.
constexpr int most_chunks_remeshed_at_once = 32;

/// Laying tiles is work for the owner's thread, so a whole view of them is spread over some updates.
constexpr int most_tiles_laid_at_once = 2048;

}  // namespace

Streamer::Streamer(Terrain terrain, const WorldOptions& options)
    : terrain_(std::move(terrain)),
      tiles_(Tiles::for_period(terrain_.period())),
      range_(options.view),
      workers_(thread_count(options.threads)) {}

void Streamer::update(ChunkPos focus) {
    while (JobPtr job = workers_.take_finished()) {
        accept(std::move(job));
    }
    if (std::exchange(focus_, focus) != focus) {
        refocus();
    }
    if (tiles_) {
        schedule_tiles();
    }
    schedule_meshing();
    if (!tiles_) {
        schedule_generation();
    }
}

void Streamer::set_terrain(Terrain terrain) {
    terrain_ = std::move(terrain);
    tiles_ = Tiles::for_period(terrain_.period());
    std::exchange(outdated_, {}).request_stop();
    chunks_.outdate();
    to_mesh_.clear();
    to_show_as_tiles_.clear();
    edited_.clear();
    refocus();
}

void Streamer::set_view(int view) {
    range_ = ViewRange(view);
    refocus();
}

std::optional<Block> Streamer::block_at(BlockPos position) const {
    const Chunk* const chunk = in_world(position) ? blocks_of(chunk_of(position)) : nullptr;
    return chunk ? std::optional(chunk->at(local_of(position))) : std::nullopt;
}

bool Streamer::is_complete() const {
    return next_to_generate_ == range_.nearest_first().size() && jobs_out_ == 0 && to_mesh_.empty() &&
           to_show_as_tiles_.empty() && edited_.empty();
}

void Streamer::accept(JobPtr job) {
    if (job->outdated.stop_requested()) {
        return recycle(std::move(job));
    }
    if (job->is_for_tiles) {
        tiles_->accept(*job);
        return recycle(std::move(job));
    }
    if (job->kind == ChunkJob::Kind::mesh) {
        job->neighbourhood = {};
        if (ChunkEntry* entry = awaiting(*job, job->positions[0])) {
            entry->become(ChunkState::meshed, job->ticket);
            return to_show_.push_back(std::move(job));
        }
    }
    for (std::size_t i = 0; i < job->generated.size(); ++i) {
        if (awaiting(*job, job->positions[i])) {
            load(job->positions[i], job->generated[i]);
        }
    }
    recycle(std::move(job));
}

void Streamer::load(ChunkPos position, const ChunkRef& generated) {
    ChunkRef blocks = edits_.applied_to(generated, position);
    const bool is_shared = blocks == generated && (tiles_ || generated->is_uniform());
    chunks_.load(position, std::move(blocks), is_shared, to_mesh_);
}

/// Jobs that have not started were chosen for another focus, view or terrain, so all are taken back and chosen afresh.
void Streamer::refocus() {
    next_to_generate_ = 0;
    for (JobPtr& job : workers_.take_unstarted()) {
        cancel(std::move(job));
    }
    std::vector<ChunkPos> far;
    for (auto& [position, entry] : chunks_) {
        const bool is_wanted =
            entry.state() == ChunkState::outdated ? range_.needs(position - *focus_) : range_.keeps(position - *focus_);
        if (!is_wanted) {
            hide(position, entry);
            far.push_back(position);
        }
    }
    for (const ChunkPos position : far) {
        chunks_.remove(position);
    }
}

void Streamer::cancel(JobPtr job) {
    if (job->is_for_tiles && !job->outdated.stop_requested()) {
        tiles_->take_back(*job);
    }
    for (const ChunkPos position : job->positions) {
        ChunkEntry* const entry = awaiting(*job, position);
        if (entry && job->kind == ChunkJob::Kind::mesh) {
            entry->become(ChunkState::generated);
            to_mesh_.push_back(position);
        } else if (entry && entry->blocks()) {
            entry->become(ChunkState::outdated);
        } else if (entry) {
            chunks_.remove(position);
        }
    }
    recycle(std::move(job));
}

void Streamer::schedule_meshing() {
    if (!is_meshing_) {
        return to_mesh_.clear();
    }
    std::ranges::sort(to_mesh_, std::greater(), [&](ChunkPos position) { return squared_length(position - *focus_); });
    for (; !to_mesh_.empty() && jobs_out_ < most_jobs_out; to_mesh_.pop_back()) {
        if (JobPtr job = edited_.contains(to_mesh_.back()) ? nullptr : begin_meshing(to_mesh_.back())) {
            workers_.submit(std::move(job), /*is_urgent=*/true);
        }
    }
}

void Streamer::schedule_generation() {
    const auto offsets = range_.nearest_first();
    for (; next_to_generate_ < offsets.size() && jobs_out_ < most_jobs_out / 2; ++next_to_generate_) {
        const glm::ivec3 nearest = offsets[next_to_generate_];
        if (!lacks_blocks(*focus_ + nearest)) {
            continue;
        }
        JobPtr job = new_job(ChunkJob::Kind::generate);
        const int lowest = ((nearest.y + stack_height / 2) & -stack_height) - stack_height / 2;  // centred on the focus
        for (glm::ivec3 offset(nearest.x, lowest, nearest.z); offset.y < lowest + stack_height; ++offset.y) {
            if (range_.needs(offset) && lacks_blocks(*focus_ + offset)) {
                chunks_.add(*focus_ + offset).become(ChunkState::generating, job->ticket);
                job->positions.push_back(*focus_ + offset);
            }
        }
        workers_.submit(std::move(job));
    }
}

/// Prepares the tiles, and from then on lays them out with no job at all.
void Streamer::schedule_tiles() {
    while (tiles_->has_work()) {
        JobPtr job = new_job(ChunkJob::Kind::generate);
        tiles_->assign(*job);
        workers_.submit(std::move(job));
    }
    const auto offsets = range_.nearest_first();
    for (int laid = 0; tiles_->is_ready() && next_to_generate_ < offsets.size() && laid < most_tiles_laid_at_once;
         ++next_to_generate_) {
        if (const ChunkPos position = *focus_ + offsets[next_to_generate_]; lacks_blocks(position)) {
            chunks_.add(position).become(ChunkState::generating);
            load(position, tiles_->blocks_at(position));
            ++laid;
        }
    }
}

Streamer::JobPtr Streamer::begin_meshing(ChunkPos position) {
    ChunkEntry* const entry = chunks_.find(position);
    if (!is_meshing_ || !entry || entry->state() != ChunkState::generated || !entry->has_all_neighbours()) {
        return nullptr;
    }
    if (tiles_ && tiles_->matches(position, chunks_)) {
        to_show_as_tiles_.push_back(position);
        return nullptr;
    }
    Neighbourhood neighbourhood = chunks_.neighbourhood(position);
    if (mesh::is_faceless(neighbourhood)) {
        hide(position, *entry);
        entry->become(ChunkState::shown);
        return nullptr;
    }
    JobPtr job = new_job(ChunkJob::Kind::mesh);
    job->positions.push_back(position);
    job->neighbourhood = std::move(neighbourhood);
    entry->become(ChunkState::meshing, job->ticket);
    return job;
}

void Streamer::start_meshing() {
    stop_meshing();
    is_meshing_ = true;
    for (auto& [position, entry] : chunks_) {
        to_mesh_.push_back(position);
    }
}

void Streamer::stop_meshing() {
    is_meshing_ = false;
    for (auto& [position, entry] : chunks_) {
        entry.is_uploaded = false;
        if (entry.is_current()) {
            entry.become(ChunkState::generated);
        }
    }
    for (JobPtr& job : std::exchange(to_show_, {})) {
        recycle(std::move(job));
    }
    edited_.clear();
    to_hide_.clear();
    to_show_as_tiles_.clear();
}

void Streamer::deliver(MeshSink& sink, std::size_t budget_bytes) {
    deliver_hidden(sink);
    deliver_edits(sink);
    deliver_tiles(sink);
    for (std::size_t used_bytes = 0; !to_show_.empty() && used_bytes < budget_bytes; to_show_.pop_front()) {
        used_bytes += show(std::move(to_show_.front()), sink);
    }
}

void Streamer::deliver_hidden(MeshSink& sink) {
    for (const ChunkPos position : std::exchange(to_hide_, {})) {
        sink.hide(position);
    }
}

void Streamer::deliver_tiles(MeshSink& sink) {
    for (const ChunkPos position : std::exchange(to_show_as_tiles_, {})) {
        if (ChunkEntry* entry = chunks_.find(position); entry && entry->state() == ChunkState::generated &&
                                                        entry->has_all_neighbours() &&
                                                        tiles_->matches(position, chunks_)) {
            sink.show(position, tiles_->mesh_at(position));
            entry->is_uploaded = true;
            entry->become(ChunkState::shown);
        }
    }
}

void Streamer::deliver_edits(MeshSink& sink) {
    int remeshed = 0;
    for (const ChunkPos position : std::exchange(edited_, {})) {
        if (remeshed == most_chunks_remeshed_at_once) {
            to_mesh_.push_back(position);
        } else if (JobPtr job = begin_meshing(position)) {
            edit_mesher_.run(*job);
            chunks_.find(position)->become(ChunkState::meshed, job->ticket);
            show(std::move(job), sink);
            ++remeshed;
        }
    }
    deliver_hidden(sink);  // those that lost their last face
}

/// Returns the bytes that were handed over: none if the mesh has gone stale.
std::size_t Streamer::show(JobPtr job, MeshSink& sink) {
    std::size_t bytes = 0;
    if (ChunkEntry* entry = awaiting(*job, job->positions[0])) {
        sink.show(job->positions[0], job->meshed);
        bytes = job->meshed.mesh.quads.size() * sizeof(mesh::Quad);
        entry->is_uploaded = true;
        entry->become(ChunkState::shown);
    }
    recycle(std::move(job));
    return bytes;
}

void Streamer::set_block(BlockPos position, Block block) {
    edits_.set(position, block);
    ChunkEntry* const entry = chunks_.find(chunk_of(position));
    if (!entry || !entry->blocks()) {
        return;
    }
    chunks_.replace(*entry, edits_.applied_to(entry->blocks(), chunk_of(position)));

    // A block hides and shades faces one step away, diagonals included.
    const ChunkPos low = chunk_of(position + glm::ivec3(-1));
    const ChunkPos high = chunk_of(position + glm::ivec3(1));
    for_each_position({{low.x, low.y, low.z}, {high.x, high.y, high.z}}, [&](BlockPos p) {
        if (ChunkEntry* touched = chunks_.find({p.x, p.y, p.z}); is_meshing_ && touched && touched->is_current()) {
            touched->become(ChunkState::generated);  // which makes any mesh that is under way stale
            edited_.insert({p.x, p.y, p.z});
        }
    });
}

void Streamer::hide(ChunkPos position, ChunkEntry& entry) {
    if (std::exchange(entry.is_uploaded, false)) {
        to_hide_.push_back(position);
    }
}

bool Streamer::lacks_blocks(ChunkPos position) {
    const ChunkEntry* const entry = chunks_.find(position);
    return !entry || entry->state() == ChunkState::outdated;
}

ChunkEntry* Streamer::awaiting(const ChunkJob& job, ChunkPos position) {
    ChunkEntry* const entry = chunks_.find(position);
    return entry && entry->ticket() == job.ticket ? entry : nullptr;
}

Streamer::JobPtr Streamer::new_job(ChunkJob::Kind kind) {
    if (spare_jobs_.empty()) {
        spare_jobs_.push_back(std::make_unique<ChunkJob>());
    }
    JobPtr job = std::move(spare_jobs_.back());
    spare_jobs_.pop_back();
    job->kind = kind;
    job->ticket = ++last_ticket_;
    job->is_for_tiles = false;
    job->blueprint = terrain_.blueprint();
    job->outdated = outdated_.get_token();
    ++jobs_out_;
    return job;
}

void Streamer::recycle(JobPtr job) {
    --jobs_out_;
    job->blueprint.reset();
    job->positions.clear();
    job->generated.clear();
    job->neighbourhood = {};
    if (spare_jobs_.size() < most_jobs_out) {
        spare_jobs_.push_back(std::move(job));
    }
}

}  // namespace fieldstone::world

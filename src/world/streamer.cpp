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
    schedule_reloads();
    schedule_surveys();
    schedule_meshing();
    if (!tiles_ || (tiles_->is_ready() && edits_.source())) {
        schedule_generation();
    }
}

void Streamer::set_terrain(Terrain terrain) {
    terrain_ = std::move(terrain);
    tiles_ = Tiles::for_period(terrain_.period());
    std::exchange(outdated_, {}).request_stop();
    chunks_.outdate();
    columns_ = {};
    to_mesh_.clear();
    to_show_as_tiles_.clear();
    edited_.clear();
    to_reload_.clear();
    if (focus_) {
        refocus();
    }
}

void Streamer::set_edit_source(std::shared_ptr<const EditSource> source) {
    edits_.set_source(std::move(source));
    set_terrain(terrain_);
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
           to_show_as_tiles_.empty() && edited_.empty() && to_reload_.empty() && !columns_.has_outdated();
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
        job->skyline = {};
        if (ChunkEntry* entry = awaiting(*job, job->positions[0])) {
            entry->become(ChunkState::meshed, job->ticket);
            return to_show_.push_back(std::move(job));
        }
    }
    if (job->surveyed) {
        if (const std::optional<Box> changed = columns_.accept(*job->surveyed, job->ticket, job->tops, to_mesh_)) {
            remesh_around(*changed, /*is_urgent=*/false);
        }
    }
    for (std::size_t i = 0; i < job->generated.size(); ++i) {
        if (job->kind == ChunkJob::Kind::reload) {
            accept_reloaded(*job, job->positions[i], job->generated[i]);
        } else if (awaiting(*job, job->positions[i])) {
            load(job->positions[i], job->generated[i]);
        }
    }
    damage_.insert(damage_.end(), job->damage.begin(), job->damage.end());
    recycle(std::move(job));
}

void Streamer::load(ChunkPos position, const ChunkRef& generated) {
    const ChunkRef blocks = edits_.own_applied_to(generated, position);
    chunks_.load(position, blocks, is_shared(position, blocks), to_mesh_);
}

void Streamer::accept_reloaded(const ChunkJob& job, ChunkPos position, const ChunkRef& blocks) {
    if (ChunkEntry* entry = chunks_.find(position); entry && entry->reload_ticket == job.ticket) {
        const ChunkRef edited = edits_.own_applied_to(blocks, position);
        entry->reload_ticket = 0;
        chunks_.replace(*entry, edited, is_shared(position, edited));
        remesh_around(box_of(position), /*is_urgent=*/true);
    }
}

bool Streamer::is_shared(ChunkPos position, const ChunkRef& blocks) const {
    return blocks->is_uniform() || (tiles_ && blocks == tiles_->blocks_at(position));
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
    columns_.remove_if([&](ChunkPos column) { return !range_.keeps({column.x - focus_->x, 0, column.z - focus_->z}); });
}

void Streamer::cancel(JobPtr job) {
    if (job->surveyed) {
        columns_.outdate(*job->surveyed);
    }
    if (job->is_for_tiles && !job->outdated.stop_requested()) {
        tiles_->take_back(*job);
    }
    for (const ChunkPos position : job->positions) {
        ChunkEntry* const entry = awaiting(*job, position);
        if (job->kind == ChunkJob::Kind::reload) {
            reload(position);
        } else if (entry && job->kind == ChunkJob::Kind::mesh) {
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
        const int height = tiles_ ? Stacks::tallest : stack_height;            // tiles need only their edits looked up
        const int lowest = ((nearest.y + height / 2) & -height) - height / 2;  // centred on the focus
        for (glm::ivec3 offset(nearest.x, lowest, nearest.z); offset.y < lowest + height; ++offset.y) {
            if (range_.needs(offset) && lacks_blocks(*focus_ + offset)) {
                chunks_.add(*focus_ + offset).become(ChunkState::generating, job->ticket);
                add_to(*job, *focus_ + offset);
            }
        }
        if (terrain_.sky().is_open && !columns_.has(*focus_ + nearest)) {
            add_survey(*job, *focus_ + nearest);
        }
        workers_.submit(std::move(job));
    }
}

void Streamer::add_to(ChunkJob& job, ChunkPos position) const {
    job.edits = edits_.source();
    job.positions.push_back(position);
    if (tiles_) {
        job.tiles.push_back(tiles_->blocks_at(position));
    }
}

void Streamer::add_survey(ChunkJob& job, ChunkPos column) {
    job.surveyed = column;
    job.edits = edits_.source();
    job.own_edits = edits_.own_in(whole_column(column));
    columns_.await(column, job.ticket);
}

void Streamer::schedule_surveys() {
    while (const std::optional<ChunkPos> column = jobs_out_ < most_jobs_out ? columns_.take_outdated() : std::nullopt) {
        JobPtr job = new_job(ChunkJob::Kind::generate);
        add_survey(*job, *column);
        workers_.submit(std::move(job), /*is_urgent=*/true);
    }
}

std::optional<light::Skyline> Streamer::skyline(ChunkPos position) const {
    return terrain_.sky().is_open ? columns_.skyline(position) : light::Skyline();
}

std::optional<Light> Streamer::light_at(BlockPos position) {
    const ChunkPos chunk = chunk_of(position);
    const ChunkEntry* const entry = in_world(position) ? chunks_.find(chunk) : nullptr;
    const std::optional<light::Skyline> tops = skyline(chunk);
    if (entry == nullptr || !entry->has_all_neighbours() || !tops) {
        return std::nullopt;
    }
    const light::ChunkLight& light =
        edit_mesher_.lighter().light(chunks_.neighbourhood(chunk), *tops, origin_of(chunk).y);
    const auto level = [&](int channel) { return light.level(channel, local_of(position)); };
    return Light{level(light::sky_channel), {level(1), level(2), level(3)}};
}

/// A chunk that is being generated may have been read before the change, so it waits and is read again.
void Streamer::schedule_reloads() {
    for (auto next = to_reload_.begin(); next != to_reload_.end() && jobs_out_ < most_jobs_out;) {
        ChunkEntry* const entry = chunks_.find(*next);
        if (entry && entry->is_current()) {
            JobPtr job = new_job(ChunkJob::Kind::reload);
            add_to(*job, *next);
            entry->reload_ticket = job->ticket;
            workers_.submit(std::move(job), /*is_urgent=*/true);
        }
        next = entry && entry->state() == ChunkState::generating ? std::next(next) : to_reload_.erase(next);
    }
}

void Streamer::schedule_tiles() {
    while (tiles_->has_work()) {
        JobPtr job = new_job(ChunkJob::Kind::generate);
        tiles_->assign(*job);
        workers_.submit(std::move(job));
    }
    if (tiles_->is_ready() && !edits_.source()) {
        lay_tiles();
    }
}

/// With no edits to look up, this takes no job at all.
void Streamer::lay_tiles() {
    const auto offsets = range_.nearest_first();
    for (int laid = 0; next_to_generate_ < offsets.size() && laid < most_tiles_laid_at_once; ++next_to_generate_) {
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
    const std::optional<light::Skyline> tops = skyline(position);
    if (!tops) {
        columns_.wake_later(position);
        return nullptr;
    }
    JobPtr job = new_job(ChunkJob::Kind::mesh);
    job->skyline = *tops;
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
    if (const std::optional<Box> shaded = columns_.note(position, block)) {
        remesh_around(*shaded, /*is_urgent=*/false);
    }
    ChunkEntry* const entry = chunks_.find(chunk_of(position));
    if (!entry || !entry->blocks()) {
        return;
    }
    chunks_.replace(*entry, edits_.own_applied_to(entry->blocks(), chunk_of(position)));
    remesh_around({position, position}, /*is_urgent=*/true);
}

void Streamer::reload(ChunkPos position) {
    columns_.outdate(position);
    if (ChunkEntry* entry = chunks_.find(position)) {
        entry->reload_ticket = 0;
        to_reload_.insert(position);
    }
}

void Streamer::settle(BlockPos position, bool is_taken) {
    edits_.set(position, as_generated);
    const ChunkEntry* const entry = chunks_.find(chunk_of(position));
    if (!is_taken || (entry != nullptr && (!entry->is_current() || entry->reload_ticket != 0))) {
        reload(chunk_of(position));
    }
}

/// A change reaches as far as light does. What is urgent is remeshed before the next frame.
void Streamer::remesh_around(const Box& changed, bool is_urgent) {
    if (!is_meshing_ || !focus_) {
        return;
    }
    const Box reached =
        overlap(grown(changed, light::brightest), grown(box_of(*focus_), range_.view() + 4 * chunk_size));
    if (reached != Box::between(reached.min, reached.max)) {
        return;
    }
    Stacks(reached).for_each_chunk([&](ChunkPos position) {
        if (ChunkEntry* touched = chunks_.find(position); touched && touched->is_current()) {
            touched->become(ChunkState::generated);  // which makes any mesh that is under way stale
            if (is_urgent) {
                edited_.insert(position);
            } else {
                to_mesh_.push_back(position);
            }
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
    job->edits.reset();
    job->positions.clear();
    job->tiles.clear();
    job->damage.clear();
    job->surveyed.reset();
    job->own_edits.clear();
    job->tops.reset();
    job->skyline = {};
    job->generated.clear();
    job->neighbourhood = {};
    if (spare_jobs_.size() < most_jobs_out) {
        spare_jobs_.push_back(std::move(job));
    }
}

}  // namespace fieldstone::world

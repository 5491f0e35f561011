#include "world/world_streamer.h"

#include <cmath>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "fieldstone/error.h"

namespace fieldstone::world {
namespace {

/// The levels are laid out afresh once the focus is this far from where they last were.
constexpr double focus_slack = 3;

/// Each time the focus has moved this far, a view that the budget has cut is tried again.
constexpr double retry_distance = 1024;

constexpr int full_view_of_long_views = 128;

/// The memory budget is this many times what the terrain may keep in its caches.
constexpr std::size_t budget_for_cache = 8;

/// The allocator would keep the memory of all the meshes that a cut view has made and dropped. This is a job's step.
bool give_back_freed_memory(int /*slot*/) {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
    return false;
}

}  // namespace

WorldStreamer::WorldStreamer(const Terrain& terrain, const WorldOptions& options)
    : options_(options),
      range_(range_around({})),
      chunk_streamer_(terrain, {.view = range_.full_view, .threads = options.threads}),
      lod_streamer_(options.threads),
      trimmer_(jobs::Lane::low, 1, give_back_freed_memory) {}

DetailRange WorldStreamer::range_around(glm::dvec3 eye) const {
    const auto [detail, allowed_view] = memory_budget_.allow(wanted());
    const int by_default = options_.view <= WorldOptions::longest_full_view ? options_.view : full_view_of_long_views;
    const int promised = std::min(options_.full_view.value_or(by_default), options_.view);
    const int view = std::max(allowed_view, promised);
    const int needed = std::max(static_cast<int>(std::ceil(2 * detail + focus_slack)), promised);
    // A thin shell of bricks would save nothing.
    const int full_view = request_ && view < needed + chunk_size ? view : std::min(needed, view);
    return {eye, request_ ? view : full_view, full_view, detail + focus_slack / 4};
}

void WorldStreamer::refresh_range() {
    range_ = range_around(range_.eye);
    has_new_range_ = true;
    ++chunk_losses_;
    has_changed_ = true;
}

void WorldStreamer::update(glm::dvec3 focus) {
    const BlockPos block = block_containing(focus);
    const bool is_in_new_chunk = chunk_of(block) != chunk_of(block_containing(range_.eye));
    chunk_losses_ += is_in_new_chunk || has_new_range_ ? 1 : 0;
    if (is_in_new_chunk || !(squared_length(focus - range_.eye) < focus_slack * focus_slack)) {
        range_.eye = corner_of(block) + 0.5;
        if (squared_length(range_.eye - last_retry_) > retry_distance * retry_distance) {
            last_retry_ = range_.eye;
            memory_budget_.retry_higher_detail();
        }
        has_changed_ = true;
    }
    if (std::exchange(has_new_range_, false) && chunk_streamer_.view() != range_.full_view) {
        chunk_streamer_.set_view(range_.full_view);
    }
    chunk_streamer_.update(chunk_of(block));

    // Each terrain gets to show before the next is begun, or nothing would change while a slider is dragged.
    if (has_new_terrain() && !lod_streamer_.is_replacing()) {
        has_old_meshes_ = std::exchange(has_begun_, true);
        lod_streamer_.restart(chunk_streamer_.terrain().compiled(), chunk_streamer_.edits().source());
    }
    for (const ChunkPos column : chunk_streamer_.take_edited_columns()) {
        lod_streamer_.note_edit(column);
    }
    lod_streamer_.update(range_, chunk_streamer_.edits());
}

void WorldStreamer::set_view(int view) {
    options_.view = view;
    memory_budget_.reset();
    refresh_range();
}

void WorldStreamer::request_detail(const DetailRequest& request) {
    if (std::exchange(request_, request) != request) {
        memory_budget_.reset();
        refresh_range();
    }
}

void WorldStreamer::start_meshing() {
    if (std::exchange(has_sinks_, true)) {
        throw Error("this world already has a Renderer or a MeshStream; destroy that one first");
    }
    chunk_streamer_.start_meshing();
}

void WorldStreamer::stop_meshing() {
    has_sinks_ = false;
    chunk_streamer_.stop_meshing();
    lod_streamer_.clear();
    request_.reset();
    refresh_range();
}

void WorldStreamer::deliver_unseen(MeshSink& chunks, BrickSink& bricks, std::size_t budget_bytes) {
    const bool had_all_chunks = chunk_streamer_.is_complete();
    chunk_streamer_.deliver(chunks, budget_bytes);
    if (lod_streamer_.deliver(bricks, budget_bytes) || !had_all_chunks) {
        has_changed_ = true;
    }
}

bool WorldStreamer::deliver(MeshSink& chunks, BrickSink& bricks, std::size_t budget_bytes) {
    deliver_unseen(chunks, bricks, budget_bytes);
    has_selection_ = has_selection_ && !has_changed_;
    return std::exchange(has_changed_, has_changed_ && has_new_range_);
}

const LodSelection& WorldStreamer::selection() {
    if (!std::exchange(has_selection_, true)) {
        choose(selection_, nullptr);
    }
    return selection_;
}

void WorldStreamer::choose(LodSelection& selection, const LodSelection* model) {
    selection.choose(range_, ready_meshes(), model);
}

ReadyMeshes WorldStreamer::ready_meshes() {
    return {lod_streamer_.tiles(), [this](ChunkPos chunk) { return chunk_streamer_.was_shown(chunk); },
            chunk_losses_ + lod_streamer_.losses()};
}

std::size_t WorldStreamer::expected_bytes(std::size_t mesh_bytes) const {
    const double expected = static_cast<double>(mesh_bytes) / std::max(lod_streamer_.progress(), 0.1);
    return request_ ? static_cast<std::size_t>(std::min(expected, static_cast<double>(request_->budget_bytes)))
                    : mesh_bytes;
}

void WorldStreamer::note_memory(std::size_t mesh_bytes, std::optional<std::size_t> room_bytes) {
    // While the old meshes counted against the budget, the new terrain may have been cut for their sake.
    if (has_old_meshes_ && !has_new_terrain() && !lod_streamer_.is_replacing() && chunk_streamer_.is_complete()) {
        has_old_meshes_ = false;
        memory_budget_.retry_higher_detail();
    }
    const terrain::CompiledRecipe& terrain = *chunk_streamer_.terrain().compiled();
    if (request_) {
        terrain.limit_caches(request_->budget_bytes / budget_for_cache);
    }
    if (!request_ || has_new_range_) {
        return;
    }
    const auto share = [](std::size_t used, std::size_t limit) {
        return static_cast<double>(used) / static_cast<double>(std::max<std::size_t>(limit, 1));
    };
    const double of_budget =
        share(mesh_bytes + chunk_streamer_.stats().block_bytes + terrain.cache_bytes(), allowed_bytes());
    const double of_device = room_bytes ? share(mesh_bytes, *room_bytes) : 0;
    is_device_full_ = of_device > of_budget;
    const double progress = is_complete() ? 1 : std::min(lod_streamer_.progress(), 0.99);
    if (memory_budget_.note(wanted(), std::max(of_budget, of_device), progress)) {
        refresh_range();
        has_been_cut_ = true;
    } else if (progress >= 1 && std::exchange(has_been_cut_, false)) {
        trimmer_.wake();
    }
}

/// The gaps between meshes, the boxes that cull them and the results of jobs on their way take the rest.
std::size_t WorldStreamer::allowed_bytes() const {
    return request_ ? request_->budget_bytes / 10 * 7 : std::numeric_limits<std::size_t>::max();
}

bool WorldStreamer::is_complete() const {
    const bool has_all_tiles =
        lod_streamer_.is_complete() && !chunk_streamer_.has_edited_columns() && !has_new_terrain();
    return !has_new_range_ && chunk_streamer_.is_complete() && (range_.top_level() == 0 || has_all_tiles);
}

bool WorldStreamer::has_new_terrain() const {
    return !lod_streamer_.is_for(chunk_streamer_.terrain().compiled().get(), chunk_streamer_.edits().source().get());
}

WorldStats WorldStreamer::stats() const {
    WorldStats stats = chunk_streamer_.stats();
    stats.jobs += lod_streamer_.jobs();
    stats.far_tiles = lod_streamer_.tiles().size();
    stats.full_view = range_.full_view;
    stats.view = request_ ? range_.view : options_.view;
    stats.detail = request_ ? memory_budget_.allow(wanted()).detail / request_->detail : 1;
    stats.is_device_full = is_device_full_;
    stats.cache_bytes = chunk_streamer_.terrain().compiled()->cache_bytes();
    return stats;
}

}  // namespace fieldstone::world

#include "world/lod/lod_streamer.h"

#include <numbers>

#include <glm/geometric.hpp>

namespace fieldstone::world {
namespace {

/// Enough to keep the workers busy between two slow frames, such as those that compile the shaders.
constexpr std::size_t most_jobs_out = 1024;

/// A tile is kept out to this many of its radii, so that going to and fro remakes nothing.
constexpr double keeping_reach = 1.15;

/// A search for tiles to let go looks at every tile, so it waits until the eye has moved this far.
constexpr double distance_between_evictions = 32;

/// The tiles that are nearer than this many of their widths are the coarse view.
constexpr double coarse_remoteness = 1;

/// A tile that is much taller than it need be was made for a detail that has been given up.
int most_storeys_kept(const DetailRange& range, int level) {
    return range.deepest(level).size() * 3 / 2 + 3;
}

}  // namespace

void LodStreamer::restart(std::shared_ptr<const terrain::CompiledRecipe> compiled,
                          std::shared_ptr<const EditSource> source) {
    compiled_ = std::move(compiled);
    if (edits_->source() != source.get()) {
        edits_ = std::make_shared<FarEdits>(std::move(source));
    }
    outdated_.swap(tiles_);
    ++losses_;
    needs_plan_ = true;
}

void LodStreamer::clear() {
    tiles_.clear();
    outdated_.clear();
    to_remove_.clear();
    ++losses_;
    needs_plan_ = true;
}

void LodStreamer::look_along(glm::dvec3 direction) {
    constexpr double steepest_rise = 0.7;
    constexpr double least_turn = 0.3;  // about in radians
    const glm::dvec2 heading =
        std::abs(direction.y) < steepest_rise ? glm::normalize(glm::dvec2(direction.x, direction.z)) : glm::dvec2(0);
    if (glm::distance(heading, heading_) > least_turn) {
        heading_ = heading;
        needs_plan_ = needs_plan_ || jobs_out_ > 0;
    }
}

/// Whether the circle around a tile reaches within 60 degrees of the heading. A tile's parent then does so too.
bool LodStreamer::is_ahead(TilePos position) const {
    const glm::dvec3 middle = corner_of(position.corner_of(glm::ivec2(chunk_size / 2))) - range_.eye;
    const double along = heading_.x * middle.x + heading_.y * middle.z;
    const double aside = std::abs(heading_.x * middle.z - heading_.y * middle.x);
    return (aside - std::numbers::sqrt3 * along) / 2 < position.width() / std::numbers::sqrt2;
}

void LodStreamer::note_edit(ChunkPos column) {
    edits_->forget(column);
    for (int level = 1; level <= range_.top_level(); ++level) {
        const int rim = std::max((1 << level) / chunk_size, 1);
        for (const int z : {column.z - rim, column.z + rim}) {
            for (const int x : {column.x - rim, column.x + rim}) {
                if (const auto found = tiles_.find({level, x >> level, z >> level}); found != tiles_.end()) {
                    found->second.is_stale = needs_plan_ = true;
                }
            }
        }
    }
}

void LodStreamer::update(const DetailRange& range, const EditOverlay& edits) {
    if (const bool has_moved = std::exchange(range_, range) != range; std::exchange(needs_plan_, false) || has_moved) {
        plan();
    }
    for (; !to_make_.empty() && jobs_out_ < most_jobs_out; to_make_.pop_back()) {
        submit(to_make_.back().tile, edits);
    }
}

/// Jobs that have not started were chosen for another range, so all are taken back and chosen afresh.
void LodStreamer::plan() {
    for (const JobPtr& job : workers_.take_unstarted()) {
        retire(*job);
    }
    if (!range_.has_shape_of(last_eviction_) ||
        glm::distance(range_.eye, last_eviction_.eye) > distance_between_evictions) {
        evict();
    }
    wanted_ = 0;
    to_make_.clear();
    coarse_view_.clear();
    for (const TilePos root : range_.roots()) {
        visit(root);
    }
    std::ranges::sort(to_make_, std::greater(),
                      [](const Want& want) { return std::pair(want.remoteness, -want.tile.level); });
    needs_plan_ = false;
}

void LodStreamer::visit(TilePos position) {
    const Extent wanted = range_.wanted(position);
    if (wanted.is_empty()) {
        return;
    }
    ++wanted_;
    const FarTile& tile = tiles_[position];
    const bool is_root = position.level == range_.top_level();
    const double remoteness = is_root ? 0 : range_.distance_to(position) / position.width();
    if (remoteness < coarse_remoteness) {
        coarse_view_.push_back(position);
    }
    if (tile.ticket == 0 && (tile.is_stale || !tile.storeys.covers(wanted))) {
        // A tile that only lacks edits waits for the missing tiles, since a large save takes many rounds.
        const double for_edits = tile.storeys.covers(wanted) ? 2 * range_.detail : 0;
        const double for_behind = remoteness < coarse_remoteness || is_ahead(position) ? 0 : range_.detail;
        to_make_.push_back({position, remoteness + for_edits + for_behind});
    }
    for (int quarter = 0; quarter < 4 && position.level > 1; ++quarter) {
        visit(position.child(quarter));
    }
}

void LodStreamer::evict() {
    struct Keeping {
        double distance = 0;
        int storeys = 0;
    };
    last_eviction_ = range_;
    std::vector<Keeping> levels(range_.top_level() + 1);
    for (int level = 0; level < std::ssize(levels); ++level) {
        levels[level] = {keeping_reach * range_.radius(level), most_storeys_kept(range_, level)};
    }
    for (auto next = tiles_.begin(); next != tiles_.end();) {
        auto& [position, tile] = *next;
        const bool is_kept = position.level < std::ssize(levels) &&
                             range_.distance_to(position) < levels[position.level].distance &&
                             tile.storeys.size() <= levels[position.level].storeys;
        if (!is_kept) {
            release(tile);
            has_evicted_ = true;
        }
        next = is_kept ? std::next(next) : tiles_.erase(next);
    }
}

/// Under an open sky most storeys are cheap, and a spare storey on each side lets the eye rise and sink for nothing.
void LodStreamer::submit(TilePos position, const EditOverlay& edits) {
    const int spare = compiled_->sky.is_open ? 1 : 0;
    const Extent deepest = range_.deepest(position.level);
    const auto [first, last] = FarEdits::reach_of(position);
    FarTile& tile = tiles_[position];
    tile.ticket = ++last_ticket_;
    tile.is_stale = false;
    ++jobs_out_;
    workers_.submit(std::make_unique<FarJob>(FarJob{.tile = position,
                                                    .storeys = {deepest.low - spare, deepest.high + spare},
                                                    .ticket = tile.ticket,
                                                    .compiled = compiled_,
                                                    .edits = edits_,
                                                    .own_edits = edits.own_in(first, last),
                                                    .waiting_bytes = &waiting_bytes_}));
}

bool LodStreamer::deliver(BrickSink& sink, std::size_t budget_bytes) {
    bool has_changed = std::exchange(has_evicted_, false);
    for (std::size_t used_bytes = 0; used_bytes < budget_bytes;) {
        const JobPtr job = workers_.take_finished();
        if (!job) {
            break;
        }
        accept(*job, sink);
        retire(*job);
        used_bytes += job->bytes;
        has_changed = true;
    }
    if (!outdated_.empty() && has_all(coarse_view_)) {
        for (auto& [position, tile] : outdated_) {
            release(tile);
        }
        outdated_.clear();
        ++losses_;
        has_changed = true;
    }
    has_changed = has_changed || !to_remove_.empty();
    for (const BrickId id : std::exchange(to_remove_, {})) {
        sink.remove(id);
    }
    return has_changed;
}

void LodStreamer::accept(FarJob& job, BrickSink& sink) {
    const auto found = tiles_.find(job.tile);
    if (!job.is_done || found == tiles_.end() || found->second.ticket != job.ticket) {
        return;
    }
    FarTile& tile = found->second;
    if (!job.has_all_edits && tile.had_all_edits && tile.storeys.covers(range_.wanted(job.tile))) {
        return;  // the new bricks would lack buildings that the old ones show, and `retire` has the tile made again
    }
    if (job.storeys.size() > most_storeys_kept(range_, job.tile.level)) {
        last_eviction_ = {};  // so that the next plan lets the tile go
    }
    release(tile);
    tile.had_all_edits = job.has_all_edits;
    tile.storeys = job.storeys;
    tile.heights = std::move(job.heights);
    for (const mesh::Brick& brick : job.bricks) {
        tile.bricks.push_back(
            {sink.add(brick.mesh), brick.quarter, brick.y, brick.mesh.starts[mesh::liquid_group + 1] == 0});
    }
}

/// Ends the bookkeeping of a job, whether it has run or not.
void LodStreamer::retire(const FarJob& job) {
    --jobs_out_;
    waiting_bytes_ -= job.bytes;
    if (const auto found = tiles_.find(job.tile); found != tiles_.end() && found->second.ticket == job.ticket) {
        FarTile& tile = found->second;
        tile.ticket = 0;
        tile.is_stale = tile.is_stale || !job.has_all_edits;
        needs_plan_ = needs_plan_ || tile.is_stale || !tile.storeys.covers(range_.wanted(job.tile));
    }
}

void LodStreamer::release(FarTile& tile) {
    std::ranges::transform(tile.bricks, std::back_inserter(to_remove_), &FarTile::Brick::id);
    tile.bricks.clear();
    losses_ += tile.storeys.is_empty() ? 0 : 1;
}

bool LodStreamer::has_all(std::span<const TilePos> positions) const {
    const auto is_made = [&](TilePos position) {
        const auto found = tiles_.find(position);
        return found != tiles_.end() && !found->second.storeys.is_empty();
    };
    return std::ranges::all_of(positions, is_made);
}

bool LodStreamer::is_complete() const {
    return !needs_plan_ && jobs_out_ == 0 && to_make_.empty() && outdated_.empty();
}

double LodStreamer::progress() const {
    const std::size_t missing = std::min(to_make_.size() + jobs_out_, wanted_);
    return wanted_ == 0 ? 1 : static_cast<double>(wanted_ - missing) / static_cast<double>(wanted_);
}

}  // namespace fieldstone::world

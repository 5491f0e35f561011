#pragma once

#include <memory_resource>

#include "jobs/job_queue.h"
#include "voxel/edit_overlay.h"
#include "world/lod/detail_range.h"
#include "world/lod/far_job.h"
#include "world/lod/far_tiles.h"

namespace fieldstone::world {

/// Where the meshes of bricks go: the renderer, a mesh stream, or a test.
class BrickSink {
public:
    virtual ~BrickSink() = default;

    /// The mesh is valid only during the call.
    [[nodiscard]] virtual BrickId add(const mesh::Mesh& mesh) = 0;
    virtual void remove(BrickId id) = 0;
};

/// Keeps the tiles of distant terrain that a `DetailRange` wants. It belongs to one thread.
///
/// Tiles are made in the order of the angle that they fill. So the few tiles around the eye come first at every level,
/// which gives a coarse picture of the whole view, and the rest sharpen it.
class LodStreamer {
public:
    explicit LodStreamer(int threads) : workers_(threads) {}

    /// Starts over for another terrain or source of edits. The old tiles stay until there is a coarse view of the new
    /// terrain. Do not call this while `is_replacing`.
    void restart(std::shared_ptr<const terrain::CompiledRecipe> compiled, std::shared_ptr<const EditSource> source);

    /// Forgets all tiles, for a sink that has gone.
    void clear();

    /// Sets the direction of the view, as a unit vector. Beyond the coarse view, the tiles that way are made first.
    void look_along(glm::dvec3 direction);

    void note_edit(ChunkPos column);
    void update(const DetailRange& range, const EditOverlay& edits);

    /// Hands over all removals, and new tiles until `budget_bytes` are used up. Returns whether `tiles` have changed.
    bool deliver(BrickSink& sink, std::size_t budget_bytes);

    /// The tiles to draw.
    [[nodiscard]] const FarTiles& tiles() const { return outdated_.empty() ? tiles_ : outdated_; }

    /// A number that grows whenever any of `tiles` loses its bricks.
    [[nodiscard]] std::uint64_t losses() const { return losses_; }

    /// Whether the tiles to draw are still the tiles from before a restart.
    [[nodiscard]] bool is_replacing() const { return !outdated_.empty(); }

    /// Whether the tiles of the top level have been made.
    [[nodiscard]] bool has_horizon() const { return has_all(range_.roots()); }

    [[nodiscard]] bool is_complete() const;
    [[nodiscard]] std::size_t waiting_bytes() const { return waiting_bytes_; }
    [[nodiscard]] std::size_t jobs() const { return jobs_out_; }

    /// The share of the wanted tiles that has been made.
    [[nodiscard]] double progress() const;

    [[nodiscard]] bool is_for(const terrain::CompiledRecipe* compiled, const EditSource* source) const {
        return compiled_.get() == compiled && edits_->source() == source;
    }

private:
    using JobPtr = std::unique_ptr<FarJob>;

    struct Want {
        TilePos tile;
        double remoteness = 0;  ///< the tile's distance in its own widths, and more for a tile that can wait
    };

    void plan();
    void visit(TilePos position);
    void evict();
    void submit(TilePos position, const EditOverlay& edits);
    void accept(FarJob& job, BrickSink& sink);
    void release(FarTile& tile);
    void retire(const FarJob& job);
    [[nodiscard]] bool is_ahead(TilePos position) const;
    [[nodiscard]] bool has_all(std::span<const TilePos> positions) const;

    std::shared_ptr<const terrain::CompiledRecipe> compiled_;
    std::shared_ptr<FarEdits> edits_ = std::make_shared<FarEdits>(nullptr);
    DetailRange range_;
    DetailRange last_eviction_;  ///< the range when tiles were last let go
    glm::dvec2 heading_{};       ///< a unit vector, or zero if the view is too steep to have a way ahead
    bool needs_plan_ = false;
    bool has_evicted_ = false;                       ///< tiles have gone since the last delivery
    std::pmr::unsynchronized_pool_resource memory_;  ///< keeps the tiles side by side
    FarTiles tiles_{&memory_};
    FarTiles outdated_{&memory_};
    std::size_t wanted_ = 0;
    std::vector<Want> to_make_;  ///< the most urgent tile is last
    std::vector<TilePos> coarse_view_;
    std::vector<BrickId> to_remove_;

    std::uint64_t losses_ = 0;
    std::uint64_t last_ticket_ = 0;
    std::size_t jobs_out_ = 0;
    std::atomic<std::size_t> waiting_bytes_ = 0;
    jobs::JobQueue<FarWorker, FarJob> workers_;
};

}  // namespace fieldstone::world

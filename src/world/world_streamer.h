#pragma once

#include "jobs/job_group.h"
#include "world/chunks/chunk_streamer.h"
#include "world/lod/lod_selection.h"
#include "world/lod/lod_streamer.h"
#include "world/lod/memory_budget.h"

namespace fieldstone::world {

/// What a renderer wants of a world.
struct DetailRequest {
    double detail = 0;  ///< as in `DetailRange`
    std::size_t budget_bytes = 0;

    friend bool operator==(const DetailRequest&, const DetailRequest&) = default;
};

/// All of a world around its focus: chunks nearby, distant terrain beyond them, and which of the two shows where.
class WorldStreamer {
public:
    WorldStreamer(const Terrain& terrain, const WorldOptions& options);

    void update(glm::dvec3 focus);
    void set_view(int view);

    /// There is distant terrain only while there is a request. Work starts with the next update.
    void request_detail(const DetailRequest& request);

    /// Has the distant terrain in a direction made first.
    void look_along(glm::dvec3 direction) { lod_streamer_.look_along(direction); }

    /// Starts to make meshes for new sinks. Throws `Error` if the last sinks have not called `stop_meshing`.
    void start_meshing();

    /// Forgets all meshes and the request, for sinks that have gone.
    void stop_meshing();

    /// Hands over what the workers have made, about `budget_bytes` to each sink. Returns whether the selection may have
    /// changed.
    bool deliver(MeshSink& chunks, BrickSink& bricks, std::size_t budget_bytes);

    /// Hands over as `deliver` does, and leaves the selection invalid until the next `deliver`.
    void deliver_unseen(MeshSink& chunks, BrickSink& bricks, std::size_t budget_bytes);

    /// The best selection of the meshes that have been delivered. It is made when it is first asked for, since most
    /// frames of a flight draw the two selections of a fade instead.
    [[nodiscard]] const LodSelection& selection();

    /// Makes a selection from the meshes that have been delivered, as `LodSelection::choose` does. It is valid until a
    /// delivery reports a change.
    void choose(LodSelection& selection, const LodSelection* model);

    /// As `LodSelection::try_to_keep`.
    [[nodiscard]] bool try_to_keep(LodSelection& selection) { return selection.try_to_keep(range_, ready_meshes()); }

    /// Roughly the size of the meshes that the next deliveries will hand over.
    [[nodiscard]] std::size_t waiting_bytes() const {
        return chunk_streamer_.waiting_bytes() + lod_streamer_.waiting_bytes();
    }

    /// Roughly what the meshes will take once the view is complete, from what they take now.
    [[nodiscard]] std::size_t expected_bytes(std::size_t mesh_bytes) const;

    /// What meshes, blocks and caches may take together. The rest of the budget is for what goes with them.
    [[nodiscard]] std::size_t allowed_bytes() const;

    /// Call this after a delivery, with the bytes that the sinks hold and, if their device has run out of memory, the
    /// most that they can hold.
    void note_memory(std::size_t mesh_bytes, std::optional<std::size_t> room_bytes = {});

    [[nodiscard]] ChunkStreamer& chunks() { return chunk_streamer_; }
    [[nodiscard]] const FarTiles& tiles() const { return lod_streamer_.tiles(); }
    [[nodiscard]] const DetailRange& range() const { return range_; }
    [[nodiscard]] int view() const { return options_.view; }
    [[nodiscard]] int threads() const { return options_.threads; }
    [[nodiscard]] bool is_complete() const;

    /// Whether there is distant terrain all the way to the horizon, however coarse.
    [[nodiscard]] bool has_horizon() const { return range_.top_level() > 0 && lod_streamer_.has_horizon(); }

    [[nodiscard]] WorldStats stats() const;

private:
    [[nodiscard]] MemoryBudget::Allowance wanted() const { return {request_ ? request_->detail : 0, options_.view}; }
    [[nodiscard]] DetailRange range_around(glm::dvec3 eye) const;
    [[nodiscard]] ReadyMeshes ready_meshes();
    [[nodiscard]] bool has_new_terrain() const;
    void refresh_range();

    WorldOptions options_;
    std::optional<DetailRequest> request_;
    MemoryBudget memory_budget_;
    glm::dvec3 last_retry_{};  ///< where the budget last let a higher detail be tried
    DetailRange range_;
    bool has_new_range_ = true;    ///< the two streamers have yet to get `range_`
    bool is_device_full_ = false;  ///< the device's room is a tighter limit than the budget
    bool has_sinks_ = false;
    bool has_begun_ = false;
    bool has_old_meshes_ = false;     ///< the sinks hold meshes of the previous terrain
    bool has_changed_ = true;         ///< the next delivery must report a change
    bool has_selection_ = false;      ///< `selection_` has been made since a delivery last reported a change
    bool has_been_cut_ = false;       ///< the budget has changed the view since it was last complete
    std::uint64_t chunk_losses_ = 1;  ///< grows whenever chunks within the range may go
    ChunkStreamer chunk_streamer_;
    LodStreamer lod_streamer_;
    LodSelection selection_;
    jobs::JobGroup trimmer_;  ///< gives freed memory back to the system, which takes too long for a frame
};

}  // namespace fieldstone::world

#pragma once

#include <deque>
#include <memory>
#include <unordered_set>
#include <vector>

#include "world/chunks/chunk_job_pool.h"
#include "world/chunks/loaded_area.h"
#include "world/chunks/mesh_sink.h"

namespace fieldstone::world {

/// Keeps a sink's meshes in step with the loaded chunks: it has them made, nearest first, and hands them over.
class MeshUpdater {
public:
    enum class Urgency : std::uint8_t {
        in_turn,
        soon,     ///< the workers mesh it, and the mesh goes before others and past the budget
        at_once,  ///< the owner's thread meshes it in the next delivery
    };

    MeshUpdater(LoadedArea& area, ChunkJobPool& jobs) : area_(area), jobs_(jobs) {}

    /// Meshes are made only once something wants them. This starts, or starts over, for a sink that has none.
    void start();
    void stop();

    /// Drops the requests that were made for the previous terrain.
    void forget_requests();

    /// Append a chunk to this list when it may have become ready to be meshed.
    [[nodiscard]] std::vector<ChunkPos>& candidates() { return to_mesh_; }

    /// Remeshes all that a change of blocks or light reaches.
    void remesh_around(const Box& changed, Urgency urgency);

    /// Takes a chunk's mesh, if it has any, from the sink with the next delivery.
    void hide(ChunkPos position, ChunkEntry& entry);

    void submit_jobs();

    /// Keeps a finished mesh job until its delivery, unless its mesh is stale.
    void accept(ChunkJobPtr job);

    /// Undoes the submitting of a mesh job that has not started.
    void take_back(const ChunkJob& job);

    /// Remeshes and hands over what was edited, and all removals; then other meshes until `budget_bytes` are used up.
    void deliver(MeshSink& sink, std::size_t budget_bytes);

    /// Roughly the size of the meshes that are made and not handed over.
    [[nodiscard]] std::size_t waiting_bytes() const { return to_show_.size() * usual_mesh_bytes_; }

    /// Whether any chunk waits for a mesh that has no job yet.
    [[nodiscard]] bool has_requests() const {
        return !to_mesh_.empty() || !to_show_periodic_.empty() || !edited_.empty();
    }

    /// Scratch memory for lighting a chunk on the owner's thread.
    [[nodiscard]] light::Lighter& lighter() { return edit_mesher_->lighter(); }

private:
    /// A job for a chunk. Null if the chunk is not ready, has no faces, or can show a mesh of `PeriodicChunks`.
    [[nodiscard]] ChunkJobPtr begin_meshing(ChunkPos position);

    void deliver_hidden(MeshSink& sink);
    std::size_t deliver_periodic(MeshSink& sink, std::size_t budget_bytes);
    void deliver_edits(MeshSink& sink);
    void deliver_hurried(MeshSink& sink);

    /// Returns the bytes that were handed over: none if the mesh has gone stale.
    std::size_t show(ChunkJobPtr job, MeshSink& sink);

    LoadedArea& area_;
    ChunkJobPool& jobs_;
    std::unique_ptr<ChunkMesher> edit_mesher_ = std::make_unique<ChunkMesher>();  ///< large, and aligned for vectors

    bool is_meshing_ = false;
    std::vector<ChunkPos> to_mesh_;
    std::unordered_set<ChunkPos, ChunkPosHash> edited_;  ///< the chunks to remesh on the owner's thread
    std::vector<ChunkPos> to_hide_;
    std::deque<ChunkJobPtr> to_show_;
    std::deque<ChunkPos> to_show_periodic_;
    std::size_t usual_mesh_bytes_ = ChunkJobPool::most_mesh_bytes_out / 64;  ///< a mean of the last few meshes
};

}  // namespace fieldstone::world

#pragma once

#include <unordered_set>

#include "world/chunks/mesh_updater.h"

namespace fieldstone::world {

using ChunkSet = std::unordered_set<ChunkPos, ChunkPosHash>;

/// Keeps the loaded chunks, and the tops of their columns, in step with edits. `ChunkStreamer` documents the first
/// three functions.
class EditApplier {
public:
    EditApplier(LoadedArea& area, ChunkJobPool& jobs, MeshUpdater& meshes)
        : area_(area), jobs_(jobs), meshes_(meshes) {}

    void set_block(BlockPos position, Block block);
    void reload(Stack stack);
    void settle(BlockPos position, bool is_taken);

    /// Drops the reloads that were requested for the previous terrain.
    void forget_requests() { to_reload_.clear(); }

    /// Has the changed chunks read again, and the changed columns surveyed again.
    void submit_jobs();

    /// Takes in the chunks of a finished reload job, but for those that have changed again.
    void accept(const ChunkJob& job);

    /// Undoes the submitting of a reload job that has not started.
    void take_back(const ChunkJob& job);

    /// Whether any chunk or column waits for a job.
    [[nodiscard]] bool has_requests() const { return !to_reload_.empty() || area_.columns.has_outdated(); }

    [[nodiscard]] ChunkSet take_edited_columns() { return std::exchange(edited_columns_, {}); }
    [[nodiscard]] bool has_edited_columns() const { return !edited_columns_.empty(); }

private:
    [[nodiscard]] std::optional<int> top_below(BlockPos position);
    void submit_reloads();
    void submit_surveys();

    LoadedArea& area_;
    ChunkJobPool& jobs_;
    MeshUpdater& meshes_;

    ChunkSet to_reload_;
    ChunkSet edited_columns_;
};

}  // namespace fieldstone::world

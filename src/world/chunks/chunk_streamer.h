#pragma once

#include <memory>
#include <optional>

#include "fieldstone/world.h"
#include "world/chunks/chunk_loader.h"
#include "world/chunks/edit_applier.h"

namespace fieldstone::world {

/// Moves chunks through their states around a focus. It belongs to one thread; the workers see only their jobs.
///
/// A `ChunkLoader`, an `EditApplier` and a `MeshUpdater` do the work. This class calls them in order, and gives each
/// job that comes back to the part that made it.
class ChunkStreamer {
public:
    ChunkStreamer(Terrain terrain, const WorldOptions& options)
        : area_(std::move(terrain), options.view), jobs_(options.threads) {}

    void update(ChunkPos focus);

    /// Drops all work on the old terrain. Its blocks and meshes stay until they are replaced, nearest first.
    void set_terrain(Terrain terrain);
    void set_view(int view);

    // As in `MeshUpdater`.
    void start_meshing() { meshes_.start(); }
    void stop_meshing() { meshes_.stop(); }
    void deliver(MeshSink& sink, std::size_t budget_bytes) { meshes_.deliver(sink, budget_bytes); }
    [[nodiscard]] std::size_t waiting_bytes() const { return meshes_.waiting_bytes(); }

    /// Sets a block, loaded or not, over the terrain and the source's edits. The next delivery shows it.
    void set_block(BlockPos position, Block block) { applier_.set_block(position, block); }

    /// Lays a source's edits over the terrain, and under the blocks of `set_block`.
    void set_edit_source(std::shared_ptr<const EditSource> source);

    /// Reads some chunks again, because the source's edits of them have changed.
    void reload(Stack stack) { applier_.reload(stack); }

    /// Leaves a block that `set_block` showed early to the source, which has taken it or refused it.
    void settle(BlockPos position, bool is_taken) { applier_.settle(position, is_taken); }

    /// A message for each chunk of damaged edits that the workers have met since the last call. Such chunks show as
    /// they were generated.
    [[nodiscard]] std::vector<std::string> take_damage() { return std::exchange(damage_, {}); }

    /// The columns of chunks, with y = 0, whose edits have changed since the last call.
    [[nodiscard]] ChunkSet take_edited_columns() { return applier_.take_edited_columns(); }
    [[nodiscard]] bool has_edited_columns() const { return applier_.has_edited_columns(); }

    /// Whether the sink can draw a chunk, if only as it was before a change.
    [[nodiscard]] bool was_shown(ChunkPos position) {
        const ChunkEntry* const entry = area_.chunks.find(position);
        return entry != nullptr && entry->was_shown;
    }

    [[nodiscard]] const ViewRange& range() const { return area_.range; }
    [[nodiscard]] const Chunk* blocks_of(ChunkPos position) const { return area_.chunks.blocks_of(position); }
    [[nodiscard]] ChunkRef share_blocks_of(ChunkPos position) {
        const ChunkEntry* const entry = area_.chunks.find(position);
        return entry != nullptr ? entry->blocks() : nullptr;
    }
    [[nodiscard]] std::optional<Block> block_at(BlockPos position) const;
    [[nodiscard]] std::optional<Light> light_at(BlockPos position);
    [[nodiscard]] bool is_complete() const;
    [[nodiscard]] const Terrain& terrain() const { return area_.terrain; }
    [[nodiscard]] int view() const { return area_.range.view(); }
    [[nodiscard]] const EditOverlay& edits() const { return area_.edits; }
    [[nodiscard]] WorldStats stats() const {
        return {area_.chunks.loaded(), jobs_.out(), area_.chunks.block_bytes(), jobs_.created()};
    }

private:
    void accept(ChunkJobPtr job);
    void accept_blocks(const ChunkJob& job);
    void take_back(const ChunkJob& job);
    void refocus();

    LoadedArea area_;
    ChunkJobPool jobs_;
    MeshUpdater meshes_{area_, jobs_};
    ChunkLoader loader_{area_, jobs_, meshes_};
    EditApplier applier_{area_, jobs_, meshes_};
    std::vector<std::string> damage_;
};

}  // namespace fieldstone::world

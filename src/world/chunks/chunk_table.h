#pragma once

#include <memory_resource>
#include <unordered_map>

#include "voxel/chunk.h"
#include "world/chunks/chunk_state.h"

namespace fieldstone::world {

/// Names one job. A result counts only while its chunk still holds the job's ticket, so stale work drops out.
using Ticket = std::uint64_t;

/// What the world knows of one chunk.
class ChunkEntry {
public:
    [[nodiscard]] ChunkState state() const { return state_; }
    [[nodiscard]] Ticket ticket() const { return ticket_; }
    [[nodiscard]] const ChunkRef& blocks() const { return blocks_; }
    [[nodiscard]] bool has_all_neighbours() const { return loaded_nearby_ == 27; }

    /// Whether the chunk has blocks of the present terrain.
    [[nodiscard]] bool is_current() const { return state_ >= ChunkState::generated; }

    /// Throws `std::logic_error` for a step that the state machine does not have.
    void become(ChunkState state, Ticket ticket = 0);

    bool was_shown = false;    ///< the sink has had all that there was to draw of the chunk
    bool is_hurried = false;   ///< its next mesh shows an edit
    bool is_uploaded = false;  ///< the sink holds a mesh for the chunk, which may be out of date
    Ticket reload_ticket = 0;  ///< the job that is reading the chunk's edits again, or 0

private:
    friend class ChunkTable;

    ChunkState state_ = ChunkState::absent;
    std::uint8_t loaded_nearby_ = 0;  ///< how many of the 27 chunks around and including this chunk are current
    std::uint32_t own_bytes_ = 0;
    Ticket ticket_ = 0;
    ChunkRef blocks_;
};

/// The chunks that are loaded or on their way, each with a count of its loaded neighbours.
class ChunkTable {
public:
    using Map = std::pmr::unordered_map<ChunkPos, ChunkEntry, ChunkPosHash>;

    [[nodiscard]] ChunkEntry* find(ChunkPos position);

    /// Null if the chunk has no blocks yet.
    [[nodiscard]] const Chunk* blocks_of(ChunkPos position) const;

    [[nodiscard]] ChunkEntry& add(ChunkPos position) { return entries_[position]; }
    void remove(ChunkPos position);

    /// Makes a chunk current, and appends to `completed` each chunk that now has all its neighbours.
    /// Blocks that other chunks share count for no memory.
    void load(ChunkPos position, ChunkRef blocks, bool is_shared, std::vector<ChunkPos>& completed);

    /// Makes every chunk that has blocks outdated, and removes the other chunks.
    void outdate();

    /// Swaps the blocks of a chunk that is loaded.
    void replace(ChunkEntry& entry, ChunkRef blocks, bool is_shared = false);

    /// The blocks around a chunk, which must have all its neighbours.
    [[nodiscard]] Neighbourhood neighbourhood(ChunkPos position) const;

    [[nodiscard]] Map::iterator begin() { return entries_.begin(); }
    [[nodiscard]] Map::iterator end() { return entries_.end(); }
    [[nodiscard]] std::size_t loaded() const { return loaded_; }
    [[nodiscard]] std::size_t block_bytes() const { return block_bytes_; }

private:
    std::pmr::unsynchronized_pool_resource memory_;  ///< keeps the entries side by side
    Map entries_{&memory_};
    std::size_t loaded_ = 0;
    std::size_t block_bytes_ = 0;
};

}  // namespace fieldstone::world

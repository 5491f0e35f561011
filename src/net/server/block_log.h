#pragma once

#include <optional>
#include <vector>

#include "base/boxes.h"
#include "fieldstone/edit.h"
#include "net/protocol/people.h"

namespace fieldstone::net {

using ConnectionId = std::uint32_t;

/// The single blocks that were set lately. Each is kept once, and each client keeps only its place among them, so a
/// crowd's blocks are not copied and sorted for every client.
class BlockLog {
public:
    /// How far one client has been told.
    struct Cursor {
        std::uint64_t first = 0;      ///< the number of the first block that the client may know nothing of
        std::vector<bool> is_missed;  ///< for the blocks from there on that `take_near` has looked at
    };

    /// The cursor of a client who needs none of the blocks so far.
    [[nodiscard]] Cursor end() const { return {first_ + blocks_.size()}; }

    void add(const PlacedBlock& cell, ConnectionId author);

    /// The new blocks that a client has set, or that are within its sight, in order. It misses the other new ones.
    [[nodiscard]] std::vector<PlacedBlock> take_near(Cursor& cursor, ConnectionId client,
                                                     const std::optional<Pose>& pose) const;

    /// The chunks of the blocks that a client has missed, each once and in `ColumnOrder`.
    [[nodiscard]] std::vector<ChunkPos> take_missed(Cursor& cursor);

    /// Drops the blocks before a number, which no cursor may need.
    void forget_before(std::uint64_t number);

private:
    struct Entry {
        PlacedBlock cell;
        ConnectionId author = 0;
    };

    struct InChunk {
        ChunkPos chunk;
        std::uint64_t number = 0;
    };

    std::vector<Entry> blocks_;
    std::uint64_t first_ = 0;  ///< the number of the first of them

    std::vector<InChunk> by_chunk_;
    std::size_t sorted_ = 0;  ///< how many at the front of that are in order
};

}  // namespace fieldstone::net

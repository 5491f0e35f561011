#pragma once

#include <cstdint>

namespace fieldstone::world {

/// The life of a chunk. It can be unloaded, which is a return to `absent`, from any state.
///
///     absent -> generating -> generated -> meshing -> meshed -> shown
///                                 ^           |          |        |
///                                 +-----------+----------+--------+  edited, or its job was cancelled
enum class ChunkState : std::uint8_t {
    absent,
    generating,  ///< a job is making its blocks
    generated,   ///< it has blocks, and waits for its 26 neighbours' or for its turn
    meshing,     ///< a job is making its mesh
    meshed,      ///< its mesh waits to be uploaded
    shown,       ///< the renderer has all that there is to draw
};

[[nodiscard]] constexpr bool can_follow(ChunkState from, ChunkState to) {
    switch (to) {
        case ChunkState::absent: return true;
        case ChunkState::generating: return from == ChunkState::absent;
        case ChunkState::generated: return from != ChunkState::absent;
        case ChunkState::meshing: return from == ChunkState::generated;
        case ChunkState::meshed: return from == ChunkState::meshing;
        case ChunkState::shown: return from == ChunkState::meshed || from == ChunkState::generated;  // or faceless
    }
    return false;
}

}  // namespace fieldstone::world

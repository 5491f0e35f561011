#pragma once

#include <memory_resource>
#include <unordered_map>

#include "world/heights/height_tile.h"

namespace fieldstone::world {

/// Names a brick's mesh in a `BrickSink`.
using BrickId = std::uint32_t;

/// What the world knows of one tile of distant terrain.
struct FarTile {
    struct Brick {
        BrickId id = 0;
        int quarter = 0;
        int y = 0;
        bool is_buried = false;  ///< the brick has nothing but caps
    };

    Extent storeys;  ///< the storeys that the sink has; empty until the tile is first delivered
    std::vector<Brick> bricks;
    HeightTileRef heights;
    std::uint64_t ticket = 0;    ///< the job that is making the tile, or 0
    bool is_stale = false;       ///< the tile lacks an edit
    bool had_all_edits = false;  ///< no edit was left out when the bricks were made
};

using FarTiles = std::pmr::unordered_map<TilePos, FarTile, TilePosHash>;

}  // namespace fieldstone::world

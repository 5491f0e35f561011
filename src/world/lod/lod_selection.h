#pragma once

#include <functional>

#include "world/chunks/view_range.h"
#include "world/lod/detail_range.h"
#include "world/lod/far_tiles.h"

namespace fieldstone::world {

/// A brick to draw.
struct ShownBrick {
    BrickId id = 0;
    BlockPos origin;
    int level = 0;
    std::uint8_t caps = 0;  ///< a bit for each `Face` towards the eye on which its neighbour is of another level
};

/// The choice of chunks and bricks that covers each part of the view once, as finely as is wanted and ready.
class LodSelection {
public:
    /// `is_ready(chunk)` says whether the renderer can draw a chunk; it is asked about `chunks` around the eye.
    /// With a `model`, which is another selection of the same detail, each place gets the level that it has there, or a
    /// coarser level if its meshes have gone.
    void choose(const DetailRange& range, const FarTiles& tiles, const ViewRange& chunks,
                const std::function<bool(ChunkPos)>& is_ready, const LodSelection* model = nullptr);

    /// Whether another selection is known to give each place the same level.
    [[nodiscard]] bool has_levels_of(const LodSelection& other) const;

    /// The bricks to draw, roughly near to far, of the tiles for which `is_wanted(tile, storeys)`, or of all tiles.
    /// Most of the work is here, so ask for few tiles. The tiles must be as they were at the last choice.
    [[nodiscard]] std::vector<ShownBrick> bricks(const std::function<bool(TilePos, Extent)>& is_wanted = {}) const;

    /// Whether a chunk is drawn as itself, if it has a mesh.
    [[nodiscard]] bool has_chunk(ChunkPos chunk) const;

private:
    /// An index into `shares_`. The share at index 0 is empty, and stands for every tile that has none.
    using ShareIndex = std::uint32_t;

    /// The storeys in which a tile or its descendants are drawn. The shares form a quadtree under each root.
    struct Share {
        TilePos position;
        Extent storeys;
        std::array<ShareIndex, 4> children{};
        std::array<ShareIndex, 4> neighbours{};  ///< of the same level, in the order of `sideways`
        std::span<const FarTile::Brick> bricks;
    };

    [[nodiscard]] ShareIndex share_out(TilePos position, Extent offered, const FarTiles& tiles,
                                       const LodSelection* model, ShareIndex in_model);
    void link_neighbours();
    void choose_chunks(const ViewRange& chunks, const std::function<bool(ChunkPos)>& is_ready,
                       const LodSelection* model);
    void list_bricks(const Share& share, std::vector<ShownBrick>& bricks) const;
    [[nodiscard]] std::uint8_t caps_of(const Share& share, const FarTile::Brick& brick, BlockPos origin) const;
    [[nodiscard]] ShareIndex root_at(TilePos position) const;
    [[nodiscard]] bool draws(const Share& share, int quarter, int y) const;
    [[nodiscard]] std::size_t slot(glm::ivec3 offset) const;

    DetailRange range_;
    std::vector<Share> shares_{Share()};  ///< a parent comes before its children
    std::vector<ShareIndex> roots_;

    bool has_all_chunks_ = true;
    ChunkPos centre_;
    int reach_ = 0;
    std::vector<std::uint8_t> is_chunk_drawn_;  ///< a flag for each chunk of a cube around the centre
};

}  // namespace fieldstone::world

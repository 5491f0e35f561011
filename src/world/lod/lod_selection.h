#pragma once

#include <functional>
#include <optional>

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

/// The meshes that a selection can choose from.
struct ReadyMeshes {
    const FarTiles& tiles;
    std::function<bool(ChunkPos)> has_chunk;  ///< it is asked only about chunks around the eye

    /// A number above 0. As long as it stays the same, no mesh has gone and only the eye of the range has changed.
    std::uint64_t losses = 0;
};

/// The choice of chunks and bricks that covers each part of the view once, as finely as is wanted and ready.
class LodSelection {
public:
    /// With a `model`, which is another selection of the same detail, each place gets the level that it has there, or a
    /// coarser level if its meshes have gone.
    void choose(const DetailRange& range, const ReadyMeshes& ready, const LodSelection* model = nullptr);

    /// Does with little work what `choose` would with this selection as its model, and returns true, if each place can
    /// keep its level.
    [[nodiscard]] bool try_to_keep(const DetailRange& range, const ReadyMeshes& ready);

    /// Whether another selection is known to give each place the same level.
    [[nodiscard]] bool has_levels_of(const LodSelection& other) const;

    /// The bricks to draw, roughly near to far, of the tiles for which `is_wanted(tile, storeys)`, or of all tiles.
    /// A tile costs most when it is first asked for. The tiles must be as they were at the last choice.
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
        std::array<Extent, 4> finer{};           ///< the storeys of each quarter that a child or the chunks take
        std::span<const FarTile::Brick> bricks;

        /// Where its bricks that are drawn lie in `drawn_`, once they have been asked for.
        mutable std::optional<Extent> drawn;

        /// Whether the tile's own brick is drawn at a place.
        [[nodiscard]] bool draws(int quarter, int y) const;
    };

    struct DrawnBrick {
        BrickId id = 0;
        BlockPos origin;
        std::uint8_t quarter = 0;
        std::uint8_t open_sides = 0;  ///< a bit for each `Face` on which its neighbour is of another level
        bool is_buried = false;
    };

    [[nodiscard]] bool has_roots_of(const DetailRange& range, const FarTiles& tiles) const;
    [[nodiscard]] bool has_chunks_near(const DetailRange& range) const;
    void choose_tiles(const FarTiles& tiles, const LodSelection* model);
    [[nodiscard]] ShareIndex share_out(TilePos position, Extent offered, const FarTiles& tiles,
                                       const LodSelection* model, ShareIndex in_model);
    void link_neighbours();
    void choose_chunks(const std::function<bool(ChunkPos)>& is_ready, const LodSelection* model);
    [[nodiscard]] Extent grow_column(glm::ivec2 column, Extent allowed, double radius,
                                     const std::function<bool(ChunkPos)>& is_ready) const;
    void list_bricks(const Share& share, std::vector<ShownBrick>& bricks) const;
    [[nodiscard]] std::span<const DrawnBrick> drawn_bricks_of(const Share& share) const;
    [[nodiscard]] std::uint8_t open_sides_of(const Share& share, const FarTile::Brick& brick) const;
    [[nodiscard]] ShareIndex root_at(TilePos position) const;
    [[nodiscard]] Extent chunks_in(glm::ivec2 column) const;
    [[nodiscard]] std::optional<std::size_t> slot_of(glm::ivec2 column) const;

    DetailRange range_;
    std::uint64_t losses_ = 0;            ///< as `ReadyMeshes` had it
    std::vector<Share> shares_{Share()};  ///< a parent comes before its children
    std::vector<ShareIndex> roots_;
    mutable std::vector<DrawnBrick> drawn_;  ///< without the buried bricks that have no open side

    bool has_all_chunks_ = true;
    ChunkPos centre_;
    int reach_ = 0;
    std::vector<Extent> columns_;  ///< the chunks that are drawn in each column of a square around the centre
};

}  // namespace fieldstone::world

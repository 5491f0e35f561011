#pragma once

#include <optional>
#include <vector>

#include "world/heights/height_tile.h"

namespace fieldstone::world {

/// A square of whole tiles of one level. Its cells are that level's columns.
struct MapSquare {
    int level = 0;
    int side = 0;        ///< in cells; a multiple of 64
    glm::ivec2 first{};  ///< the cell with the lowest x and z, counted from the world's origin

    /// The square whose middle is nearest to a place. It lies within the square of the next coarser level.
    [[nodiscard]] static MapSquare around(BlockPos place, int level, int side);

    [[nodiscard]] bool has(glm::ivec2 cell) const {
        return std::min(cell.x - first.x, cell.y - first.y) >= 0 && std::max(cell.x - first.x, cell.y - first.y) < side;
    }

    /// Whether a tile of this level or a finer one lies in the square.
    [[nodiscard]] bool has(TilePos tile) const {
        return tile.level <= level && has(glm::ivec2(tile.x, tile.z) * chunk_size >> (level - tile.level));
    }

    /// The place of one of the square's cells in a list of them all.
    [[nodiscard]] int slot(glm::ivec2 cell) const { return (cell.y - first.y) * side + cell.x - first.x; }
};

/// The columns of one square of a clipmap, and how deep in a valley each lies.
class HeightMap {
public:
    /// Fills the map from tiles in its square, of its level or a finer one. What they do not know comes from the map of
    /// the next coarser level, which may be null.
    void assemble(const MapSquare& square, std::span<const HeightTile* const> tiles, const HeightMap* coarser);

    [[nodiscard]] const MapSquare& square() const { return square_; }
    [[nodiscard]] const ColumnHeights& at(glm::ivec2 cell) const { return columns_[square_.slot(cell)]; }

    [[nodiscard]] std::span<const ColumnHeights> columns() const { return columns_; }  ///< by their slots

    /// The share of the sky's light that the land around takes from each cell. It is 0 on a plain or an even slope, and
    /// below 0 on a ridge.
    [[nodiscard]] std::span<const float> occlusions() const { return occlusions_; }

    /// The height that a tenth of the land and the water lies below; nothing for an empty map.
    [[nodiscard]] std::optional<int> valley_floor() const;

private:
    void inherit(const HeightMap& coarser);
    void paste(const HeightTile& tile);
    void add_own_occlusion();

    MapSquare square_;
    std::vector<ColumnHeights> columns_;
    std::vector<float> occlusions_;
};

}  // namespace fieldstone::world

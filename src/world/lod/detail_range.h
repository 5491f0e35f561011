#pragma once

#include "voxel/far_columns.h"

namespace fieldstone::world {

/// Which level of detail belongs where, around an eye.
///
/// Space is an octree. A cube of level k is a storey of a tile of that level, as high as the tile is wide, and the
/// cubes of level 0 are chunks. A cube takes over from its parent if any part of the cube is within its level's radius.
struct DetailRange {
    /// This radius keeps wider bricks out of the renderer's inner range of depth.
    static constexpr int least_radius_of_level_2 = 232;
    static constexpr double least_detail = 16;

    glm::dvec3 eye{};
    int view = 0;
    int full_view = 0;  ///< the radius of level 0
    double detail = 0;  ///< no column is nearer than this many of its own widths

    /// The coarsest level, which spans the view with a few tiles; 0 if the chunks span it.
    [[nodiscard]] int top_level() const;

    [[nodiscard]] double radius(int level) const;

    /// The horizontal distance from the eye to the nearest point of a tile.
    [[nodiscard]] double distance_to(TilePos tile) const;

    /// Whether any of a chunk is nearer to the eye than a distance.
    [[nodiscard]] bool is_within(ChunkPos chunk, double distance) const;

    /// Whether a chunk is to be drawn as itself.
    [[nodiscard]] bool wants(ChunkPos chunk) const { return top_level() == 0 || is_within(chunk, full_view); }

    /// The storeys of a tile that are within the radius of its level.
    [[nodiscard]] Extent wanted(TilePos tile) const { return storeys_within(tile, radius(tile.level)); }
    [[nodiscard]] Extent storeys_within(TilePos tile, double distance) const;

    /// The storeys that any tile of a level may come to need while the eye keeps its height.
    [[nodiscard]] Extent deepest(int level) const;

    /// The tiles of the top level that have wanted storeys.
    [[nodiscard]] std::vector<TilePos> roots() const;

    /// Whether another range differs from this one in nothing but its eye.
    [[nodiscard]] bool has_shape_of(const DetailRange& other) const {
        return view == other.view && full_view == other.full_view && detail == other.detail;
    }

    friend bool operator==(const DetailRange&, const DetailRange&) = default;
};

}  // namespace fieldstone::world

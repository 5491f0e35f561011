#pragma once

#include <unordered_map>

#include "world/heights/sun_sweep.h"

namespace fieldstone::world {

/// All that the light of the far view depends on. It holds no pointer into a world, so it can go to another thread.
struct BakeRequest {
    /// The chunks of one column that have any surface in daylight, and the chunk below them.
    struct ChunkColumn {
        ChunkPos lowest;
        std::uint64_t serial = 0;      ///< changes with the chunks
        std::vector<ChunkRef> chunks;  ///< may be left empty if the baker `has_scanned` the column
    };

    BlockPos eye;
    int side = 0;  ///< of each level's square, in cells
    int levels = 0;
    glm::dvec3 towards_light{};
    bool has_near_shadows = false;
    std::vector<HeightTileRef> tiles;  ///< of distant terrain. Without any, all levels are sampled from the chunks
    std::vector<ChunkColumn> columns;
};

/// Works out the shadows and the sky light of a clipmap: nested squares around the eye, each with cells twice as wide
/// as the last. It keeps its levels, and makes again only those that a request changes. Use it on one thread at a time.
class LightBaker {
public:
    struct Level {
        HeightMap map;

        /// Two half floats for each slot of the map: the occlusion, and the height of the cover above the origin of the
        /// axes.
        std::vector<std::uint32_t> land_texels;
        std::vector<glm::uvec2> sun_texels;  ///< see `sweep_far`

        // Hashes of all that each list of texels depends on.
        std::uint64_t land_key = 0;
        std::uint64_t sun_key = 0;

        SweepEntries handed_on;
    };

    /// Takes up a request in place of any other. Returns whether there is anything to do.
    bool begin(BakeRequest request);

    /// Does about a millisecond of the work, and returns whether there is more.
    bool step();

    /// Does the rest of the work, on this thread and on workers: `threads` in all, or all of them for 0.
    void finish(int threads);

    [[nodiscard]] bool has_scanned(ChunkPos column, std::uint64_t serial) const;

    // The results, once there is no more to do.
    [[nodiscard]] const BakeRequest& request() const { return request_; }
    [[nodiscard]] const SweepAxes& axes() const { return axes_; }
    [[nodiscard]] std::span<const Level> levels() const { return levels_; }
    [[nodiscard]] std::span<const std::uint16_t> near_texels() const { return near_texels_; }  ///< see `sweep_near`
    [[nodiscard]] float near_middle() const;

    /// Where mist lies: the height of the low land and the water for some thousand blocks around.
    [[nodiscard]] int valley_floor() const { return valley_floor_; }

private:
    struct Step {
        enum class Kind : std::uint8_t { scan, land, sun, near };

        Kind kind;
        int index = 0;  ///< of a column, or a level
        std::uint64_t key = 0;
    };

    void take(const Step& step);
    void plan_scans();
    void plan_levels();
    void make_land(int level);
    void make_sun(int level);
    [[nodiscard]] MapSquare square_of(int level) const { return MapSquare::around(request_.eye, level, request_.side); }
    [[nodiscard]] bool is_source_of(int level, TilePos tile) const;

    BakeRequest request_;
    SweepAxes axes_;
    std::vector<Step> steps_;  ///< the next is last
    std::unordered_map<TilePos, HeightTileRef, TilePosHash> scanned_;
    std::vector<Level> levels_;
    std::vector<std::uint16_t> near_texels_;
    std::uint64_t near_key_ = 0;
    int valley_floor_ = 0;
};

}  // namespace fieldstone::world

#pragma once

// The tiles of a scene within a budget of triangles.

#include "exchange/scene/tile_extras.h"
#include "exchange/scene/tiling.h"

namespace fieldstone::exchange::scene {

/// The distances in blocks from sampled vertices of the full mesh to the simplified one.
struct MeasuredError {
    double mean = 0;
    double greatest = 0;
};

struct SimplifiedTiles {
    struct Tile {
        std::uint32_t number = 0;
        LayeredMesh mesh;
        TileExtras extras;
    };

    std::vector<Tile> tiles;
    std::uint64_t triangles = 0;  ///< with the extras; more than the budget if this is the least that can be reached
    MeasuredError error;          ///< of the finest level, without the sealed caves
    bool has_sealed_caves = false;
    bool has_lost_thin_shapes = false;
    Approximations approximations;

    /// Meshes a surface that is for simplifying. `detail` is that of the surface.
    [[nodiscard]] static SimplifiedTiles of(const ExportJob& job, const Surface& surface, double detail,
                                            const Tiling& tiling, std::uint64_t budget);

    /// How often that advances the progress.
    [[nodiscard]] static std::uint64_t steps_for(const ExportOptions& options, glm::ivec3 sections);

    void add_to(SceneOutput& output, const Tiling& tiling, const ExportOptions& options) &&;
};

}  // namespace fieldstone::exchange::scene

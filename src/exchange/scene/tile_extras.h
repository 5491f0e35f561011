#pragma once

#include "exchange/scene/layered_mesh.h"
#include "exchange/scene/scene_output.h"

namespace fieldstone::exchange::scene {

/// The levels of detail and the collision mesh of a tile, or of a part of one. They all have the part's own border.
struct TileExtras {
    std::vector<Patches> levels;  ///< from the first coarser one
    Patches collision;

    [[nodiscard]] static bool are_wanted(const ExportOptions& options) {
        return options.levels_of_detail > 0 || options.with_collision;
    }

    /// About how many triangles the extras take for each one of the tile.
    [[nodiscard]] static double likely_share(const ExportOptions& options);

    /// `tolerance` is the last one with which the welded mesh was simplified, or else the slight one.
    [[nodiscard]] static TileExtras of(const ExportJob& job, LayeredMesh mesh, double tolerance);

    [[nodiscard]] std::uint64_t triangles() const;

    void add_to(SceneOutput& output, std::string_view place, const ExportOptions& options) &&;
};

}  // namespace fieldstone::exchange::scene

#pragma once

#include "fieldstone/terrain.h"
#include "voxel/far_land.h"

namespace fieldstone::terrain {

/// Makes distant terrain, in which a column shows what lies on the line through its middle. Each thread needs its own.
/// The columns are for looking at, and may differ between releases.
class FarGenerator {
public:
    FarGenerator() = default;
    FarGenerator(const FarGenerator&) = delete;
    FarGenerator& operator=(const FarGenerator&) = delete;
    virtual ~FarGenerator() = default;

    /// Fills in ground, water and trees, for the tile and the heights that `columns` was reset to.
    virtual void generate(FarColumns& columns) = 0;

    /// After any edits: finds the blocks of the inner ground that shows, and the skylines.
    virtual void finish(FarColumns& columns) = 0;

    /// The bare land and the single trees of the last tile.
    [[nodiscard]] virtual const FarLand& land() const = 0;
};

/// The step to which a level of detail rounds heights.
[[nodiscard]] int quantum_at(int level);

/// The heights of some ground and the canopy on it, rounded for a level of detail so that neighbours merge. They are
/// rounded from the sea's level, so that no shore sinks below its water; wet ground never rises.
[[nodiscard]] Extent rounded_ground(Extent exact, int canopy, bool is_wet, int level, int sea_level);

/// Notes in each column the height below which its blocks keep the sky's light out.
void find_skylines(const Sky& sky, FarColumns& columns);

}  // namespace fieldstone::terrain

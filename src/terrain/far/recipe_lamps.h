#pragma once

#include "terrain/formulas/point_sampler.h"
#include "voxel/edit_summary.h"

namespace fieldstone::terrain {

/// Lamps of one kind that stand somewhere in a column.
struct ScatteredLamps {
    glm::ivec2 cell{};
    FarLamp lamp;
    float density = 0;  ///< their number for each block of area
};

/// Asks a recipe's formulas what the columns of distant terrain are too wide to tell about lamps.
class RecipeLamps {
public:
    /// The compiled recipe must outlive this object.
    explicit RecipeLamps(const FormulaTerrain& compiled);

    /// Whether any of a recipe's paint rules, trees or models has a block that glows.
    [[nodiscard]] static bool has_any(const FormulaTerrain& compiled);

    /// Marks the placed lamps that have ground within `reach` above them as roofed, and ends each drop at the ground.
    void settle(std::vector<FarLamp>& lamps, int reach);

    /// Adds the painted lamps on the land's surface, in a tile and as far around it as light reaches, unless
    /// its columns are too wide to be searched.
    void find(const FarColumns& columns, std::vector<FarLamp>& lamps);

    /// The lamps that samples meet in a tile and its rim, and that neither `find` nor the columns give: painted lamps,
    /// and those of scattered models.
    [[nodiscard]] std::vector<ScatteredLamps> sample(const FarColumns& columns);

private:
    /// A line of blocks that starts in the ground and ends above it.
    struct Probe {
        BlockPos bottom;
        int top = 0;
        int floor = 0;  ///< the median height of the surface around the probe
        glm::ivec2 cell{};
    };

    [[nodiscard]] static std::optional<Probe> probe_for(const FarColumns& columns, glm::ivec2 cell);

    /// Moves each probe's `top` down to its surface, and returns the block there, or air if it has none.
    [[nodiscard]] std::vector<Block> find_surfaces(std::span<Probe> batch);

    void sample_paint(const FarColumns& columns, std::vector<ScatteredLamps>& met);
    void sample_models(const FarColumns& columns, std::vector<ScatteredLamps>& met);

    /// Calls `visit(probe, lamp)` for each probe whose surface glows.
    template <typename Visit>
    void for_each_lit(std::vector<Probe>& probes, TilePos tile, Visit visit);

    PointSampler points_;
    const FormulaTerrain& compiled_;
    bool paints_lamps_;
    std::vector<std::vector<ScatteredLamps>> of_models_;  ///< for each rule of trees, where it suits all ground
};

}  // namespace fieldstone::terrain

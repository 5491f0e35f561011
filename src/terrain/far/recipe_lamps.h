#pragma once

#include "terrain/formulas/point_sampler.h"
#include "voxel/edit_summary.h"

namespace fieldstone::terrain {

/// Asks a recipe's formulas what the columns of distant terrain are too wide to tell about lamps.
class RecipeLamps {
public:
    /// From this level on, painted lamps are counted in samples instead of being found one by one.
    static constexpr int first_sampled_level = 3;

    /// The compiled recipe must outlive this object.
    explicit RecipeLamps(const FormulaTerrain& compiled) : points_(compiled) {}

    /// Whether any of a recipe's paint rules gives a block that glows.
    [[nodiscard]] static bool has_any(const FormulaTerrain& compiled);

    /// Marks the placed lamps that have ground within `reach` above them as roofed, and ends each drop at the ground.
    void settle(std::vector<FarLamp>& lamps, int reach);

    /// Adds the painted lamps on the land's surface, in a tile and as far around it as light reaches.
    void find(const FarColumns& columns, std::vector<FarLamp>& lamps);

    /// For each column by its `slot`, the lamps that samples of its surface have met. Each sample stands for
    /// `1 / samples_per_column` of the column.
    [[nodiscard]] std::vector<std::vector<FarLamp>> sample(const FarColumns& columns);
    static constexpr int samples_per_column = 16;

private:
    /// A line of blocks that starts in the ground and ends above it.
    struct Probe {
        BlockPos bottom;
        int top = 0;
        int floor = 0;  ///< the height of the lowest surface around the probe
        int slot = 0;
    };

    [[nodiscard]] static std::optional<Probe> probe_for(const FarColumns& columns, glm::ivec2 cell);

    /// Calls `visit(probe, lamp)` for each probe whose surface glows.
    template <typename Visit>
    void for_each_lit(std::vector<Probe>& probes, int spacing, Visit visit);

    PointSampler points_;
};

}  // namespace fieldstone::terrain

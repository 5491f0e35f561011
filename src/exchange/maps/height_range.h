#pragma once

#include "exchange/maps/elevation_survey.h"

namespace fieldstone::exchange {

/// The heights that a survey has met.
struct HeightTally {
    double lowest = std::numeric_limits<double>::infinity();
    double highest = -std::numeric_limits<double>::infinity();
    std::uint64_t clipped = 0;  ///< the pixels whose surface is above the top
    std::uint64_t missing = 0;  ///< the pixels with no surface
    bool has_water = false;

    [[nodiscard]] bool has_heights() const { return lowest <= highest; }

    /// The whole heights, at least 1 apart, that enclose those that were met.
    [[nodiscard]] Extent rounded() const;
};

/// Takes a row: the heights that the heightmap shows, clipped, and all that is known of their pixels.
using HeightRowVisitor = std::function<void(std::span<const double> heights, std::span<const Elevation> elevations)>;

/// Surveys a heightmap between two heights, and visits its rows from the top. Each strip is a step of the progress.
HeightTally survey_heights(const MapJob& job, const terrain::CompiledRecipe& compiled, Extent heights,
                           const HeightRowVisitor& visit = {});

struct HeightRange {
    Extent surveyed;  ///< where to look for land
    Extent written;   ///< the heights of black and white
};

/// Finds the range of the land, also above and below the box. It adds its own steps to those of the progress.
[[nodiscard]] HeightRange fit_height_range(const MapJob& job, const terrain::CompiledRecipe& compiled);

}  // namespace fieldstone::exchange

#pragma once

#include <map>

#include "exchange/maps/map.h"
#include "exchange/maps/map_survey.h"
#include "exchange/maps/true_heights.h"
#include "exchange/smooth/nearby_edits.h"

namespace fieldstone::exchange {

/// Ground or water that is thinner than this does not count.
inline constexpr double thinnest_film = 1.0 / 1024;

/// What a heightmap knows of one pixel. A height is NaN where there is none, and is somewhere above the top of the
/// survey's heights where that top cuts through.
struct Elevation {
    double ground = 0;  ///< the top of the highest ground
    double water = 0;   ///< the top of the water above it
    Block block;        ///< what the ground is made of
};

/// Finds the elevations of a heightmap, in whole blocks or smooth. Each thread needs its own.
class ElevationSurvey {
public:
    /// The job and the compiled recipe must outlive it. A smooth job needs formulas.
    ElevationSurvey(const MapJob& job, const terrain::CompiledRecipe& compiled, Extent heights);

    /// The elevations of a strip, row by row.
    [[nodiscard]] std::vector<Elevation> survey(Extent rows);

private:
    /// A pixel that is being made smooth.
    struct Pixel {
        Elevation* elevation = nullptr;
        BlockPos column;
        bool is_beside_edit = false;  ///< whether the top block of the ground, or the block on it, was edited
    };

    /// Raises by one block the ground and the water that go on above the top.
    void mark_clipped(Extent rows, std::span<Elevation> elevations);

    void smooth(Extent rows, std::span<Elevation> elevations);
    void smooth_ground(std::span<Pixel> pixels);
    void smooth_water(std::span<const Pixel> pixels);

    /// The search for the surface near the top face of a block. It stays above `floor`, and out of an edited block
    /// that lies on the face.
    [[nodiscard]] TrueHeights::Search search_near(const Pixel& pixel, double face, double floor) const;

    /// Whether the formulas have no say in a top face, or in the lack of one, since it is clipped or was edited.
    [[nodiscard]] bool is_settled(const Pixel& pixel, double face) const;

    [[nodiscard]] bool is_edited(const Pixel& pixel, double height) const;

    std::unique_ptr<TrueHeights> true_heights_;  ///< null for whole blocks
    const MapJob& job_;
    Extent heights_;
    MapSurvey inside_;
    MapSurvey above_;                                   ///< the survey of the one layer above the top
    std::map<std::pair<int, int>, NearbyEdits> edits_;  ///< the current strip's, by the x and z of their chunks
};

}  // namespace fieldstone::exchange

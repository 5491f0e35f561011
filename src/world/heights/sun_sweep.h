#pragma once

// Shadows of a height map, by sweeping lines across it from the light's side. That takes one step for each cell,
// however long the shadows are (after Timonen and Westerholm, "Scalable Height Field Self-Shadowing", 2010).

#include <vector>

#include <glm/vec3.hpp>

#include "world/heights/height_map.h"
#include "world/heights/shade_line.h"

namespace fieldstone::world {

/// The coordinates of a sweep, for places that are given relative to `origin`. `along` counts blocks away from the
/// light, on the axis that is nearest to the light's direction. `across` is the same all along a ray.
struct SweepAxes {
    SweepAxes() = default;

    /// The origin must lie on a corner of the cells of every level.
    SweepAxes(BlockPos sweep_origin, glm::dvec3 towards_light);

    /// How far a ray from another direction falls for each block of `along`.
    [[nodiscard]] double fall_of(glm::dvec3 towards_light) const;

    // The factors on x and z that give each coordinate.
    [[nodiscard]] glm::dvec2 along() const { return axis == 0 ? glm::dvec2(sign, 0) : glm::dvec2(0, sign); }
    [[nodiscard]] glm::dvec2 across() const {
        return (axis == 0 ? glm::dvec2(0, 1) : glm::dvec2(1, 0)) - drift * along();
    }

    BlockPos origin;
    int axis = 0;  ///< 0 for x, and 1 for z
    int sign = 1;
    double drift = 0;  ///< of a ray on the other axis, for each block of `along`
    double fall = 1;
};

/// The shadows that the lines of one level bring to the square of the next finer level.
struct SweepEntries {
    int first_line = 0;
    std::vector<ShadeLine> lines;
};

// Each sweep writes a square of texels, which repeats: a texel's x is `along` and its y is `across`, both in cells.
// A texel has the height below which its cell is in shadow. A cell does not shade itself.

/// Sweeps a map, starting from the shadows of the next coarser level, and returns the entries of the `finer` square.
/// Without a finer square, only the coarser levels cast shadows.
///
/// A texel's two words have two half floats each. The first has the shadow's height above the origin and a sixteenth of
/// the distance `along` to what casts it, both in cells. The second is the cell's word in `land`, which is in the order
/// of the map's slots.
[[nodiscard]] SweepEntries sweep_far(const HeightMap& map, std::span<const std::uint32_t> land, const SweepAxes& axes,
                                     const SweepEntries& entries, const std::optional<MapSquare>& finer,
                                     std::vector<glm::uvec2>& texels);

/// How the texels of `sweep_near` hold shadows.
struct NearShadows {
    static constexpr int texels_per_block = 2;

    /// A texel's values span this many blocks of sheared height, with the origin's height in the middle.
    static constexpr float range = 2048;
};

/// Sweeps a map of level 0 finely, for the shadows that its own columns cast. A texel has a sheared height, whose shear
/// counts from `middle`, a distance `along`.
void sweep_near(const HeightMap& map, const SweepAxes& axes, float middle, std::vector<std::uint16_t>& texels);

}  // namespace fieldstone::world

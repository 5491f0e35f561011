#pragma once

#include <vector>

#include "exchange/smooth/shape.h"
#include "exchange/smooth/smooth_grid.h"

namespace fieldstone::exchange {

/// Where the tangents of a link or a loop meet.
struct FeatureGuess {
    // These lengths are in cells.
    static constexpr double farthest = 0.4;  ///< beyond the size of its link or loop; the lattice shows a longer tip
    static constexpr double no_distance = 0.004;
    static constexpr double near_miss = 0.01;

    [[nodiscard]] double height() const { return std::abs(glm::dot(position - base, way_out)); }

    /// The place of the vertex that it becomes.
    [[nodiscard]] glm::dvec3 settled(const SmoothGrid& grid) const;

    glm::dvec3 position;
    glm::dvec3 way_out;
    glm::dvec3 base;          ///< the middle of the link or the loop
    std::uint32_t owner = 0;  ///< the index of the link or the loop

    bool is_square = false;   ///< whether it is between faces along the axes, and so within its link's square
    bool is_crowded = false;  ///< as its link is

    std::optional<double> miss;  ///< how far out from the guess the surface is, if it is near
};

/// Looks for the surface near each guess, and drops those that have no way out.
void check_guesses(Shape& shape, const SmoothGrid& grid, std::vector<FeatureGuess>& guesses);

/// Several links or loops may find one corner. Each moves it a little towards its own base, so that they differ.
[[nodiscard]] glm::dvec3 pulled(const SmoothGrid& grid, glm::dvec3 position, glm::dvec3 base);

[[nodiscard]] inline bool is_along_an_axis(glm::dvec3 normal) {
    return std::abs(normal.x) + std::abs(normal.y) + std::abs(normal.z) == 1;
}

}  // namespace fieldstone::exchange

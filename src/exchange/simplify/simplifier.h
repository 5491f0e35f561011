#pragma once

// Simplifying a mesh with meshoptimizer, by collapsing edges onto the vertices that it has.

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "fieldstone/region.h"

namespace fieldstone::exchange {

/// Simplifying stops at whichever of these it meets first.
struct SimplifyGoal {
    std::size_t triangles = 0;
    double most_error = std::numeric_limits<float>::max();  ///< in the units of the positions
    bool keeps_border = false;                              ///< whether the vertices on open edges all stay
};

struct Simplified {
    std::vector<std::uint32_t> indices;
    double error = 0;  ///< meshoptimizer's estimate, in the units of the positions
};

/// Vertices that share a position are a seam, which collapses only along itself and alike on both sides. The result
/// may have more triangles than the goal, and need not be manifold.
[[nodiscard]] Simplified simplify(std::span<const glm::vec3> positions, std::span<const std::uint32_t> indices,
                                  const SimplifyGoal& goal);

/// Makes the triangles share all vertices that have the same position, and drops the vertices that none uses.
void weld(std::vector<glm::vec3>& positions, std::vector<std::uint32_t>& indices);

/// The same for vertices that are equal in everything.
void weld(std::vector<MeshVertex>& vertices, std::vector<std::uint32_t>& indices);

}  // namespace fieldstone::exchange

#pragma once

// The faces and the edges of one block, for icons, outlines and ghosts. Points are in blocks from its lowest corner.

#include <array>
#include <vector>

#include "fieldstone/block.h"

namespace fieldstone::render {

struct BlockFace {
    std::array<glm::vec3, 4> corners{};  ///< anticlockwise from outside; a triangle repeats its last corner
    Face side{};                         ///< the side that it faces most
    Block cube;                          ///< the cube whose textures it has
};

using BlockEdge = std::array<glm::vec3, 2>;

/// A block that is not shaped has the faces of a cube.
[[nodiscard]] std::vector<BlockFace> faces_of(Block block);

/// The edges of what rays hit, without those where two of its boxes meet in a plane. A slope has the edges of its
/// faces.
[[nodiscard]] std::vector<BlockEdge> edges_of(Block block);

}  // namespace fieldstone::render

#pragma once

#include <vector>

#include <glm/vec4.hpp>

#include "render/relief/block_colours.h"
#include "world/relief/relief_mesh.h"

namespace fieldstone::render {

struct TreeVertex {
    glm::vec3 root{};    ///< relative to the patch's origin
    glm::vec3 offset{};  ///< from the root, so that a tree can shrink away
    glm::vec3 normal{};
    glm::vec4 colour{};  ///< alpha holds the `Nature` of its block
};

struct TreeMesh {
    std::vector<TreeVertex> vertices;
    std::vector<std::uint32_t> indices;
};

/// Turns a patch's trees into little solids of revolution, in the colours of their blocks. The coarser the patch, the
/// fewer triangles each tree gets; a dense forest is thinned.
[[nodiscard]] TreeMesh model_trees(const world::ReliefMesh& patch, BlockColours& colours);

}  // namespace fieldstone::render

#pragma once

#include "render/culling/depth_pyramid.h"
#include "render/terrain/mesh_pool.h"

namespace fieldstone::render {

/// A quad that is to be tested.
struct QuadCandidate {
    std::uint32_t quad = 0;     ///< its index in the pool
    std::uint32_t cluster = 0;  ///< the index of its cluster in its mesh
    bool is_drawn = false;      ///< it has been drawn in this frame
};

/// Removes the quads of a mesh that face away, cover the middle of no pixel, or lie behind the depth of all their
/// pixels. That is for a software renderer, where drawing a quad costs as much as dozens of tests, and most quads of a
/// visible cluster give no pixel. The origin is relative to the camera's block.
///
/// The first call for a mesh reads its quads from the pool's table.
void cull_quads(const DepthPyramid& pyramid, const View& view, const MeshPool& pool, const PooledMesh& mesh,
                glm::vec3 origin, std::vector<QuadCandidate>& candidates);

}  // namespace fieldstone::render

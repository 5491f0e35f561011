#pragma once

#include "render/culling/depth_pyramid.h"
#include "render/terrain/mesh_pool.h"
#include "render/view.h"

namespace fieldstone::render {

/// Some quads of one cluster that are to be tested. Each mask has a bit for each of the cluster's quads.
struct QuadCandidates {
    const mesh::Cluster* cluster = nullptr;
    std::uint64_t quads = 0;
    std::uint64_t drawn = 0;  ///< the quads that have been drawn in this frame
};

/// Removes the quads of a mesh that face away, cover the middle of no pixel, or lie behind the depth of all their
/// pixels. That is for a software renderer, where drawing a quad costs as much as dozens of tests, and most quads of a
/// visible cluster give no pixel. The origin is relative to the camera's block.
///
/// The first call for a mesh reads its quads from the pool's table.
void cull_quads(const DepthPyramid& pyramid, const View& view, const MeshPool& pool, const PooledMesh& mesh,
                glm::vec3 origin, std::span<QuadCandidates> candidates);

}  // namespace fieldstone::render

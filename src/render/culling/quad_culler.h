#pragma once

#include "mesh/quad_boxes.h"
#include "render/culling/depth_pyramid.h"
#include "render/view.h"

namespace fieldstone::render {

/// Some quads of one cluster that are to be tested.
struct QuadCandidates {
    glm::vec4 cube{};                      ///< the mesh's origin, relative to the camera's block, and its side
    const mesh::QuadBox* boxes = nullptr;  ///< of all the cluster's quads
    std::uint64_t quads = 0;               ///< a bit for each of them
};

/// Removes the quads that face away, cover the middle of no pixel, or lie behind the depth of all their pixels. That is
/// for a software renderer, where drawing a quad costs as much as dozens of tests, and most quads of a visible cluster
/// give no pixel.
void cull_quads(const DepthPyramid& pyramid, const View& view, std::span<QuadCandidates> candidates);

}  // namespace fieldstone::render

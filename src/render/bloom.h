#pragma once

#include "fieldstone/renderer.h"
#include "render/gl/render_graph.h"

namespace fieldstone::render {

/// Adds the passes that make the glow around the bright parts of an image of linear light. The result's sides are
/// halved `finest` times, and it has no finer glow. `shaders` and `stats` must live until the graph has run.
[[nodiscard]] RenderGraph::Image add_bloom(RenderGraph& graph, Shaders& shaders, RenderGraph::Image light,
                                           glm::ivec2 size, FrameStats& stats, int finest = 1);

}  // namespace fieldstone::render

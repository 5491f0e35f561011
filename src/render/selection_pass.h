#pragma once

#include "render/shader_program.h"
#include "render/view.h"

namespace fieldstone::render {

/// Tints a box and draws its edges: bright where they are in sight, and faint behind the terrain.
class SelectionPass {
public:
    /// Call it after the terrain, with blending on and no culling.
    void draw(const View& view, const Box& box, FrameStats& stats) const;

private:
    Program program_ = link_program("selection.vert", "selection.frag");
    VertexArray no_vertices_;
};

}  // namespace fieldstone::render

#pragma once

#include "fieldstone/renderer.h"
#include "render/shader_program.h"

namespace fieldstone::render {

/// Fills the pixels that nothing else has covered. Draw it after what is opaque, so that only those are shaded.
class SkyPass {
public:
    void draw(FrameStats& stats) const {
        glUseProgram(program_.name());
        glDepthMask(GL_FALSE);
        glBindVertexArray(no_vertices_.name());
        glDrawArrays(GL_TRIANGLES, 0, 3);
        ++stats.draw_calls;
    }

private:
    Program program_ = link_program("sky.vert", "sky.frag");
    VertexArray no_vertices_;
};

}  // namespace fieldstone::render

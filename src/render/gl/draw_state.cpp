#include "render/gl/draw_state.h"

namespace fieldstone::render {
namespace {

void switch_on(GLenum capability, bool is_on) {
    is_on ? glEnable(capability) : glDisable(capability);
}

}  // namespace

void DrawState::apply() const {
    glDisable(GL_SCISSOR_TEST);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(depth_test);
    glDepthMask(writes_depth ? GL_TRUE : GL_FALSE);
    switch_on(GL_CULL_FACE, culled != GL_NONE);
    glCullFace(culled == GL_FRONT ? GL_FRONT : GL_BACK);
    switch_on(GL_SAMPLE_ALPHA_TO_COVERAGE, blend == Blend::coverage);
    switch_on(GL_BLEND, blend != Blend::none && blend != Blend::coverage);
    if (blend == Blend::over) {
        glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    } else if (blend == Blend::multiply) {
        glBlendFuncSeparate(GL_ZERO, GL_SRC_COLOR, GL_ZERO, GL_ONE);
    } else {
        glBlendFuncSeparate(GL_ONE, GL_ONE, GL_ZERO, GL_ONE);
    }
}

}  // namespace fieldstone::render

#include "render/frame_uniforms.h"

#include <glm/matrix.hpp>

#include "render/shader_program.h"

namespace fieldstone::render {
namespace {

/// In std140 layout.
struct FrameBlock {
    glm::mat4 to_clip;
    glm::mat4 from_clip;
    glm::vec3 eye;
    float view_distance;
    glm::vec2 pixel_size;
    float under_water;
    float has_sun;
    glm::vec4 horizon_colour;
    glm::vec4 zenith_colour;
};

}  // namespace

void FrameUniforms::begin(const FrameSetting& frame) const {
    const FrameBlock block{.to_clip = frame.to_clip,
                           .from_clip = glm::inverse(frame.to_clip),
                           .eye = frame.eye,
                           .view_distance = frame.view_distance,
                           .pixel_size = 2.0f / glm::vec2(frame.size),
                           .under_water = frame.is_under_water ? 1.0f : 0.0f,
                           .has_sun = frame.sky.has_sun ? 1.0f : 0.0f,
                           .horizon_colour = {unpack_colour(frame.sky.horizon), 0},
                           .zenith_colour = {unpack_colour(frame.sky.zenith), 0}};
    glBindBufferBase(GL_UNIFORM_BUFFER, frame_uniforms_binding, buffer_.name());
    glBufferData(GL_UNIFORM_BUFFER, sizeof(block), &block, GL_STREAM_DRAW);

    glViewport(0, 0, frame.size.x, frame.size.y);
    glDisable(GL_SCISSOR_TEST);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_TRUE);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glClear(GL_DEPTH_BUFFER_BIT);
}

}  // namespace fieldstone::render

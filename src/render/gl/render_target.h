#pragma once

#include <glm/vec2.hpp>

#include "render/gl/gl.h"

namespace fieldstone::render {

/// A framebuffer with colour and depth. It is bound while this object lives, and then the previous framebuffer is bound
/// again.
class RenderTarget {
public:
    /// Throws `Error` if the driver has no room for the framebuffer.
    explicit RenderTarget(glm::ivec2 size);
    ~RenderTarget() { glBindFramebuffer(GL_FRAMEBUFFER, previous_); }

    /// Copies the colour to the previous framebuffer, and leaves this one bound.
    void present() const;

    [[nodiscard]] glm::ivec2 size() const { return size_; }

    RenderTarget(const RenderTarget&) = delete;
    RenderTarget& operator=(const RenderTarget&) = delete;

private:
    glm::ivec2 size_;
    GLint previous_ = gl_integer(GL_DRAW_FRAMEBUFFER_BINDING);
    Framebuffer framebuffer_;
    Renderbuffer colour_;
    Renderbuffer depth_;
};

}  // namespace fieldstone::render

#include "render/gl/render_target.h"

#include <fmt/format.h>

#include "render/gl/device_memory.h"

namespace fieldstone::render {
namespace {

void attach(const Renderbuffer& buffer, GLenum attachment, GLenum format, glm::ivec2 size) {
    glBindRenderbuffer(GL_RENDERBUFFER, buffer.name());
    glRenderbufferStorage(GL_RENDERBUFFER, format, size.x, size.y);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer.name());
}

}  // namespace

RenderTarget::RenderTarget(glm::ivec2 size) : size_(size) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
    const bool has_room = try_allocate([&] {
        attach(colour_, GL_COLOR_ATTACHMENT0, GL_RGBA8, size);
        attach(depth_, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, size);
    });
    if (!has_room || glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        throw OutOfDeviceMemory(fmt::format("a picture of {}x{}", size.x, size.y));
    }
}

void RenderTarget::present() const {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_.name());
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, previous_);
    glBlitFramebuffer(0, 0, size_.x, size_.y, 0, 0, size_.x, size_.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_.name());
}

}  // namespace fieldstone::render

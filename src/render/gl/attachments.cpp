#include "render/gl/attachments.h"

#include <algorithm>

#include <fmt/format.h>

#include "render/gl/device_memory.h"

namespace fieldstone::render {

Attachments::Attachments(const TargetFormat& format) : format_(format) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
    const bool has_room = try_allocate([&] {
        attach(GL_COLOR_ATTACHMENT0, format.colour, colour_, colour_samples_);
        attach(GL_DEPTH_ATTACHMENT, format.depth, depth_, depth_samples_);
    });
    if (format.colour == GL_NONE) {
        glDrawBuffers(1, &format.colour);
        glReadBuffer(GL_NONE);
    }
    if (!has_room || glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        throw OutOfDeviceMemory(fmt::format("a picture of {}x{}", format.size.x, format.size.y));
    }
}

void Attachments::copy_in(int height) const {
    for (const auto& [format, texture] : {std::pair(format_.colour, &colour_), {format_.depth, &depth_}}) {
        if (format != GL_NONE) {
            glBindTexture(GL_TEXTURE_2D, texture->name());
            glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, format_.size.x, height);
        }
    }
}

void Attachments::attach(GLenum point, GLenum format, const Texture& texture, const Renderbuffer& samples) const {
    if (format == GL_NONE) {
        return;
    }
    if (is_webgl && format_.samples > 1) {
        glBindRenderbuffer(GL_RENDERBUFFER, samples.name());
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, format_.samples, format, format_.size.x, format_.size.y);
        return glFramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, samples.name());
    }
    if (!is_webgl && format_.samples > 1) {
        const int count = std::min(
            {format_.samples, gl_integer(GL_MAX_COLOR_TEXTURE_SAMPLES), gl_integer(GL_MAX_DEPTH_TEXTURE_SAMPLES)});
        glBindTexture(GL_TEXTURE_2D_MULTISAMPLE, texture.name());
        glTexImage2DMultisample(GL_TEXTURE_2D_MULTISAMPLE, count, format, format_.size.x, format_.size.y, GL_TRUE);
        return glFramebufferTexture2D(GL_FRAMEBUFFER, point, GL_TEXTURE_2D_MULTISAMPLE, texture.name(), 0);
    }
    const bool is_depth = point == GL_DEPTH_ATTACHMENT;
    const GLenum colour_type = format == GL_RGBA16F   ? GL_HALF_FLOAT
                               : format == GL_RGBA32F ? GL_FLOAT
                                                      : GL_UNSIGNED_BYTE;
    glBindTexture(GL_TEXTURE_2D, texture.name());
    glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(format), format_.size.x, format_.size.y, 0,
                 is_depth ? GL_DEPTH_COMPONENT : GL_RGBA, is_depth ? GL_UNSIGNED_INT : colour_type, nullptr);
    const bool is_filtered = is_depth ? format_.is_shadow_map : format == GL_RGBA16F;
    for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER}) {
        glTexParameteri(GL_TEXTURE_2D, filter, is_filtered ? GL_LINEAR : GL_NEAREST);
    }
    for (const GLenum wrap : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T}) {
        glTexParameteri(GL_TEXTURE_2D, wrap, GL_CLAMP_TO_EDGE);
    }
    if (format_.is_shadow_map) {
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    }
    glFramebufferTexture2D(GL_FRAMEBUFFER, point, GL_TEXTURE_2D, texture.name(), 0);
}

}  // namespace fieldstone::render

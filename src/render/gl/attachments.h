#pragma once

#include <glm/vec2.hpp>

#include "render/gl/gl.h"

namespace fieldstone::render {

struct TargetFormat {
    glm::ivec2 size{};
    GLenum colour = GL_NONE;
    GLenum depth = GL_NONE;
    int samples = 1;             ///< above 1, the target has multisample textures
    bool is_shadow_map = false;  ///< sampling compares depths

    friend bool operator==(const TargetFormat&, const TargetFormat&) = default;
};

/// A framebuffer with the textures that it draws into.
class Attachments {
public:
    /// Leaves the new framebuffer bound. Throws `OutOfDeviceMemory`.
    explicit Attachments(const TargetFormat& format);

    [[nodiscard]] const TargetFormat& format() const { return format_; }
    [[nodiscard]] GLuint framebuffer() const { return framebuffer_.name(); }
    [[nodiscard]] const Texture& colour() const { return colour_; }
    [[nodiscard]] const Texture& depth() const { return depth_; }

    /// Copies in the lowest rows of the framebuffer that is bound for reading, which may have other formats but only
    /// one sample.
    void copy_in(int height) const;

private:
    void attach(GLenum point, GLenum format, const Texture& texture, const Renderbuffer& samples) const;

    TargetFormat format_;
    Framebuffer framebuffer_;
    Texture colour_;
    Texture depth_;

    // WebGL has no multisample textures. There such a target has these instead, and can only be copied.
    Renderbuffer colour_samples_;
    Renderbuffer depth_samples_;
};

}  // namespace fieldstone::render

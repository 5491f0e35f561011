#pragma once

#include "fieldstone/image.h"
#include "render/gl/gl.h"

namespace fieldstone::view {

/// A picture on the device, which can be shown again for the price of a copy. It needs a current OpenGL context all its
/// life.
class HeldPicture {
public:
    /// Every device has textures with sides of this length.
    static constexpr int largest_side = 2048;

    /// Holds an image, with fewer pixels if it is larger than `largest_side`.
    explicit HeldPicture(const Image& image);

    /// Fits the picture into the bound framebuffer, between black bars.
    void draw(glm::ivec2 size) const;

private:
    glm::ivec2 size_;
    render::Texture texture_;
    render::Framebuffer framebuffer_;
};

}  // namespace fieldstone::view

#include "view/held_picture.h"

#include <algorithm>

#include <glm/common.hpp>

namespace fieldstone::view {

HeldPicture::HeldPicture(const Image& image) {
    const int stride = (std::max(image.size.x, image.size.y) + largest_side - 1) / largest_side;
    Image upturned(glm::max(image.size / stride, 1));
    size_ = upturned.size;
    for (int y = 0; y < size_.y; ++y) {
        for (int x = 0; x < size_.x; ++x) {
            upturned.at(x, size_.y - 1 - y) = image.at(x * stride, y * stride);
        }
    }
    glBindTexture(GL_TEXTURE_2D, texture_.name());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size_.x, size_.y, 0, GL_RGBA, GL_UNSIGNED_BYTE, upturned.pixels.data());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
}

void HeldPicture::draw(glm::ivec2 size) const {
    const glm::dvec2 scales = glm::dvec2(size) / glm::dvec2(size_);
    const glm::ivec2 fitted = glm::round(glm::dvec2(size_) * std::min(scales.x, scales.y));
    const glm::ivec2 low = (size - fitted) / 2;
    glDisable(GL_SCISSOR_TEST);
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_.name());
    glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_.name(), 0);
    glBlitFramebuffer(0, 0, size_.x, size_.y, low.x, low.y, low.x + fitted.x, low.y + fitted.y, GL_COLOR_BUFFER_BIT,
                      GL_LINEAR);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, render::gl_integer(GL_DRAW_FRAMEBUFFER_BINDING));
}

}  // namespace fieldstone::view

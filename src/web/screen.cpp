#include "web/screen.h"

#include <algorithm>

#include <glm/common.hpp>

namespace fieldstone::web {
namespace {

/// Every device that has WebGL 2 in practice can draw a picture with sides of this length.
constexpr double longest_side = 4096;

}  // namespace

glm::ivec2 Screen::pixels_for(glm::dvec2 css_size, double density) const {
    const double scale = std::min({density, rung().density, longest_side / std::max({css_size.x, css_size.y, 1.0})});
    return glm::max(glm::round(css_size * scale), 1.0);
}

void Screen::draw(view::WorldView& view, glm::ivec2 size, view::DrawOptions options) {
    if (!target_ || target_->size() != size) {
        target_.reset();  // first, so that the new one finds the canvas bound
        target_.emplace(size);
    }
    options.quality = rung().quality;
    view.draw(size, options);
    target_->present();
}

Image Screen::photograph(view::WorldView& view, glm::ivec2 size) const {
    const render::RenderTarget target(size);
    view.draw(size, {.quality = rung().quality, .shows_selection = false});
    return read_pixels(size);
}

void Screen::count_frame(double seconds) {
    if (!chosen_) {
        governor_.count_frame(seconds);
    }
}

}  // namespace fieldstone::web

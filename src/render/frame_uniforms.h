#pragma once

#include <glm/mat4x4.hpp>

#include "render/sky/atmosphere.h"
#include "render/sky/noise_texture.h"
#include "render/view.h"

namespace fieldstone::render {

/// What every shader knows of a frame; see the `Frame` block of common.glsl.
struct FrameParameters {
    glm::ivec2 size{};
    glm::mat4 to_clip{};  ///< from a position relative to the eye
    glm::dvec3 eye{};
    float view_distance = 0;
    Sky sky;
    Moment moment;
    bool is_under_water = false;
    DepthRanges ranges;
    double exposure = 0;  ///< in stops
};

/// The buffer behind the `Frame` block, and the noise texture.
class FrameUniforms {
public:
    /// Fills the buffer, binds it and the texture, and returns the atmosphere that the block holds.
    [[nodiscard]] Atmosphere bind(const FrameParameters& frame) const;

private:
    Buffer buffer_;
    Texture noise_ = make_noise_texture();
};

}  // namespace fieldstone::render

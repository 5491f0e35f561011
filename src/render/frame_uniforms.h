#pragma once

#include <glm/mat4x4.hpp>

#include "fieldstone/terrain.h"
#include "render/gl.h"

namespace fieldstone::render {

/// What every shader knows of a frame; see the `Frame` block of common.glsl.
struct FrameSetting {
    glm::ivec2 size{};
    glm::mat4 to_clip{};  ///< from a position relative to the eye
    glm::vec3 eye{};      ///< relative to the camera's block
    float view_distance = 0;
    Sky sky;
    bool is_under_water = false;
};

/// The buffer behind the `Frame` block.
class FrameUniforms {
public:
    /// Fills and binds the block, sets the viewport and the state that all passes share, and clears the depth.
    void begin(const FrameSetting& frame) const;

private:
    Buffer buffer_;
};

/// 0xrrggbb as three numbers from 0 to 1.
[[nodiscard]] inline glm::vec3 unpack_colour(std::uint32_t rgb) {
    return glm::vec3(rgb >> 16 & 255U, rgb >> 8 & 255U, rgb & 255U) / 255.0f;
}

}  // namespace fieldstone::render

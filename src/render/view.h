#pragma once

#include <glm/mat4x4.hpp>

#include "base/coordinates.h"
#include "fieldstone/renderer.h"

namespace fieldstone::render {

/// A camera in the form that drawing uses. Floats hold only positions relative to the camera's block, so a scene
/// looks the same anywhere in the world.
struct View {
    /// The corners of the near plane are this far from the eye: less than the gap between a player's eye and a ceiling.
    static constexpr double near_reach = 0.16;

    View(const Camera& camera, glm::ivec2 size, int view_distance);

    /// A position relative to `block`; exact for anything in view.
    [[nodiscard]] glm::vec3 relative(BlockPos position) const { return corner_of(position) - corner_of(block); }

    BlockPos block;
    glm::vec3 eye;      ///< relative to `block`
    glm::mat4 to_clip;  ///< from a position relative to the eye
    float distance;
    double pixels_per_block;  ///< at a distance of one block
};

}  // namespace fieldstone::render

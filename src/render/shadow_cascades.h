#pragma once

#include <vector>

#include "render/quality.h"
#include "render/view.h"

namespace fieldstone::render {

/// Where the shadow maps lie: nested squares across the light, ahead of the camera.
///
/// Shadows do not swim, because each square keeps its size and moves only by whole texels of a grid that is fixed in
/// the world.
struct ShadowCascades {
    ShadowCascades(const Camera& camera, glm::dvec3 towards_light, float view_distance, const Effects& effects);

    /// From a position relative to the eye to a cascade's clip space.
    [[nodiscard]] glm::mat4 to_clip(int index) const;

    /// Whether a cube, with its origin relative to the eye, can shade anything in a cascade.
    [[nodiscard]] bool covers(int index, glm::vec3 origin, float side) const;

    // The `Shadows` block of shadow.glsl, in std140 layout.
    glm::mat4 to_light{};
    std::array<glm::vec4, 4> cascades{};
};

}  // namespace fieldstone::render

#pragma once

#include <optional>

#include "fieldstone/renderer.h"

namespace fieldstone::render {

/// How a still moves the shadow cascades. The default leaves them as in an ordinary frame.
struct ShadowAim {
    glm::dvec2 light_offset{};  ///< from the middle of the sun or the moon, in radians
    std::optional<Look> look;   ///< the cascades lie ahead in this direction, and not in that of the frame
    bool is_centred = false;    ///< the cascades lie evenly around the eye

    /// The direction to the place on the light's disc.
    [[nodiscard]] glm::vec3 turn(glm::vec3 towards_light) const;

    /// The camera that places the cascades.
    [[nodiscard]] Camera camera(Camera of_frame, glm::dvec3 towards_light) const;
};

}  // namespace fieldstone::render

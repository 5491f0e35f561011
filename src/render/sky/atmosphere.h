#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include "fieldstone/moment.h"
#include "fieldstone/terrain.h"
#include "voxel/block_types.h"

namespace fieldstone::render {

/// The colours of a sky and its light at one moment, all linear.
struct Atmosphere {
    glm::vec3 horizon{};
    glm::vec3 zenith{};
    glm::vec3 glow{};          ///< added low down on the sun's side
    glm::vec3 light{};         ///< straight from the sun or the moon
    glm::vec3 sky_light{};     ///< on what faces up
    glm::vec3 ground_light{};  ///< on what faces down
    glm::vec3 cloud_light{};
    glm::vec3 cloud_shade{};

    glm::vec3 sun{};        ///< the colour of its disc
    float clearness = 1;    ///< how well the sun, the moon and the stars show through the weather
    glm::vec2 densities{};  ///< of the air and of the mist on the valley floor, for each block

    glm::vec3 sun_direction{};
    glm::vec3 light_direction{};  ///< towards the sun or the moon
    float night = 0;              ///< from 0 to 1
    float dusk_line = 0;          ///< how far above the valley floor direct light begins
    float moon_age = 0;           ///< the angle of its phase, from full

    [[nodiscard]] static Atmosphere at(const Sky& sky, const Moment& moment);

    /// This atmosphere with its colours moved towards another's.
    [[nodiscard]] Atmosphere blended(const Atmosphere& other, float fraction) const;
};

/// Whether a sky has day and night, and so shadows, weather and snow.
[[nodiscard]] constexpr bool has_days(const Sky& sky) {
    return sky.is_open && sky.has_sun;
}

/// What a season does to the colour of each `Nature`; see `recolourings` in common.glsl.
[[nodiscard]] std::array<glm::vec4, 2 * nature_count> recolourings_in(Season season);

/// 0xrrggbb as three numbers from 0 to 1.
[[nodiscard]] inline glm::vec3 unpack_colour(std::uint32_t rgb) {
    return glm::vec3(rgb >> 16 & 255U, rgb >> 8 & 255U, rgb & 255U) / 255.0f;
}

}  // namespace fieldstone::render

#pragma once

#include "render/gl/shader_program.h"
#include "render/scene.h"
#include "render/sky/atmosphere.h"

namespace fieldstone::render {

/// Fills the pixels that nothing else has covered. Draw the sky after what is opaque, so that only those pixels are
/// shaded.
void draw_sky(Shaders& shaders, FrameStats& stats);

/// Adds the moon and the stars to the sky, if it is night.
void draw_night(Shaders& shaders, const Atmosphere& atmosphere, FrameStats& stats);

/// Where terrain that fades out at the edge of the view stands high enough to be in front of clouds.
struct FadedSkyline {
    glm::ivec2 low{};  ///< in pixels
    glm::ivec2 high{};
    float nearest_depth = 0;
};

[[nodiscard]] std::optional<FadedSkyline> find_faded_skyline(const Scene& scene, glm::ivec2 size);

/// Lets the sky show through such terrain, whose depth must be bound as `surface_depth`.
void draw_sky_over(Shaders& shaders, const FadedSkyline& skyline, FrameStats& stats);

/// Draws the rain and the snow around the eye, with the maps of a `FarLight`.
void draw_precipitation(Shaders& shaders, const WeatherLevels& weather, FrameStats& stats);

}  // namespace fieldstone::render

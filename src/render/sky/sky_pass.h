#pragma once

#include "render/gl/shader_program.h"
#include "render/scene.h"
#include "render/sky/atmosphere.h"

namespace fieldstone::render {

/// Fills the pixels that nothing else has covered. Draw the sky after what is opaque, so that only those pixels are
/// shaded.
///
/// With `faded_from`, the sky also shows through the terrain that fades out at the edge of the view, whose depth must
/// be bound as `surface_depth`. No such terrain is nearer than that depth.
void draw_sky(Shaders& shaders, const Atmosphere& atmosphere, FrameStats& stats, std::optional<float> faded_from = {});

/// What `draw_sky` needs if any fading terrain stands high enough to be in front of clouds; otherwise nothing.
[[nodiscard]] std::optional<float> depth_of_faded_skyline(const Scene& scene);

/// Draws the rain and the snow around the eye, with the maps of a `FarLight`.
void draw_precipitation(Shaders& shaders, const WeatherLevels& weather, FrameStats& stats);

}  // namespace fieldstone::render

#include "render/frame_uniforms.h"

#include <glm/matrix.hpp>

#include "base/coordinates.h"
#include "render/gl/shader_program.h"
#include "render/sky/weather_look.h"

namespace fieldstone::render {
namespace {

/// The shaders' patterns repeat after these periods, so that floats hold them anywhere and at any time.
constexpr double period_in_blocks = 8192;
constexpr double period_in_seconds = 3600;

/// The `Frame` block of common.glsl, in std140 layout.
struct FrameBlock {
    glm::mat4 to_clip;
    glm::mat4 from_clip;
    glm::vec4 eye_and_view_distance;
    glm::vec4 wrapped_eye_and_seconds;
    glm::vec2 pixel_size;
    float under_water;
    float has_sun;
    glm::vec4 inner_low_and_start;
    glm::vec4 outer_start_and_shoulder;
    glm::vec4 horizon_and_night;
    glm::vec4 zenith_and_ambient_share;
    glm::vec4 glow_and_snow_line;
    glm::vec4 weather;
    glm::vec4 densities_and_dusk_line;
    glm::vec4 sun_and_clearness;
    glm::vec2 cloud_drift;
    glm::vec2 cloud_slant;
    std::array<glm::vec4, 7> directions_and_lights;
    std::array<glm::vec4, 2 * nature_count> recolourings;
};

}  // namespace

Atmosphere FrameUniforms::bind(const FrameParameters& frame) const {
    const Atmosphere air = Atmosphere::at(frame.sky, frame.moment);
    const double snow_line =
        has_days(frame.sky) ? frame.sky.snow_lines[static_cast<int>(frame.moment.season)] : 4.0 * world_limit;
    const float near_haze = frame.sky.is_open ? 0.015f : 0.16f;  // with no shade, only haze shows depth
    const WeatherLevels weather = weather_under(frame.sky, frame.moment.weather);
    const auto padded = [](glm::vec3 value) { return glm::vec4(value, 0); };
    const FrameBlock block{
        .to_clip = frame.to_clip,
        .from_clip = glm::inverse(glm::dmat4(frame.to_clip)),
        .eye_and_view_distance = {frame.eye - corner_of(block_containing(frame.eye)), frame.view_distance},
        .wrapped_eye_and_seconds = {glm::mod(frame.eye, period_in_blocks),
                                    glm::mod(frame.moment.seconds, period_in_seconds)},
        .pixel_size = 2.0f / glm::vec2(frame.size),
        .under_water = frame.is_under_water ? 1.0f : 0.0f,
        .has_sun = frame.sky.has_sun ? 1.0f : 0.0f,
        .inner_low_and_start = {frame.ranges.inner_low, frame.ranges.inner_start},
        .outer_start_and_shoulder = {frame.ranges.outer_start, std::exp2(-2 * frame.exposure), 0, 0},
        .horizon_and_night = {air.horizon, air.night},
        .zenith_and_ambient_share = {air.zenith, frame.sky.ambient},
        .glow_and_snow_line = {air.glow, snow_line - frame.eye.y},
        .weather = {weather.cloud, weather.wetness, weather.snow_cover, air.moon_age},
        .densities_and_dusk_line = {air.densities, air.dusk_line, 0},
        .sun_and_clearness = {air.sun * air.clearness, air.clearness},
        .cloud_drift = glm::fract(glm::dvec2(frame.eye.x, frame.eye.z) / period_in_blocks +
                                  glm::dvec2(frame.moment.seconds / period_in_seconds, 0)),
        .cloud_slant = glm::vec2(air.light_direction.x, air.light_direction.z) / (air.light_direction.y + 0.11f),
        .directions_and_lights = {glm::vec4(air.sun_direction, near_haze), padded(air.light_direction),
                                  padded(air.light), padded(air.sky_light), padded(air.ground_light),
                                  padded(air.cloud_light), padded(air.cloud_shade)},
        .recolourings = recolourings_in(frame.moment.season)};
    glBindBufferBase(GL_UNIFORM_BUFFER, frame_uniforms_binding, buffer_.name());
    glBufferData(GL_UNIFORM_BUFFER, sizeof(block), &block, GL_STREAM_DRAW);
    bind_texture(Unit::noise, GL_TEXTURE_2D, noise_);
    return air;
}

}  // namespace fieldstone::render

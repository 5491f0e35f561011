#include "render/sky/atmosphere.h"

#include <cmath>
#include <numbers>

#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <glm/geometric.hpp>

#include "base/coordinates.h"
#include "render/sky/weather_look.h"

namespace fieldstone::render {
namespace {

using glm::vec3;

/// The light that tone mapping turns into a colour: the inverse of `tone_map` in common.glsl.
vec3 inverse_tone_map(std::uint32_t rgb) {
    const vec3 mapped = unpack_colour(rgb) * unpack_colour(rgb) / 1.12f;
    return mapped / glm::sqrt(1.0f - mapped * mapped);
}

/// The atmosphere when the sun is at one height.
struct Keyframe {
    float sun_height;
    Atmosphere colours;
};

/// Night is far brighter than in nature, as if the eye had adapted.
std::array<Keyframe, 6> keyframes_for(const Sky& sky) {
    const vec3 horizon = inverse_tone_map(sky.horizon);
    const vec3 zenith = inverse_tone_map(sky.zenith);
    // clang-format off
    //   height    horizon                       zenith                        glow                   light
    //             sky light                     ground light                  cloud light            cloud shade
    return {{
        {-0.30f, {{0.010f, 0.017f, 0.040f},     {0.002f, 0.004f, 0.014f},     {0, 0, 0},             {0.060f, 0.085f, 0.150f},
                  {0.032f, 0.048f, 0.100f},     {0.014f, 0.020f, 0.040f},     {0.03f, 0.04f, 0.07f}, {0.006f, 0.009f, 0.02f}}},
        {-0.09f, {{0.055f, 0.055f, 0.130f},     {0.010f, 0.022f, 0.085f},     {0.55f, 0.13f, 0.03f}, {0, 0, 0},
                  {0.075f, 0.085f, 0.170f},     {0.030f, 0.028f, 0.050f},     {0.30f, 0.10f, 0.11f}, {0.03f, 0.03f, 0.07f}}},
        {-0.01f, {{0.300f, 0.200f, 0.270f},     {0.035f, 0.080f, 0.260f},     {2.20f, 0.50f, 0.04f}, {2.20f, 0.55f, 0.22f},
                  {0.175f, 0.165f, 0.295f},     {0.100f, 0.065f, 0.075f},     {1.40f, 0.42f, 0.24f}, {0.14f, 0.10f, 0.19f}}},
        {0.06f,  {{0.520f, 0.380f, 0.400f},     {0.050f, 0.140f, 0.430f},     {2.50f, 0.85f, 0.08f}, {2.90f, 1.12f, 0.34f},
                  {0.215f, 0.220f, 0.370f},     {0.150f, 0.100f, 0.095f},     {1.90f, 0.90f, 0.50f}, {0.27f, 0.22f, 0.34f}}},
        {0.20f,  {horizon * vec3(1, 0.9f, 0.7f), zenith * 0.80f,             {1.20f, 0.65f, 0.15f}, {1.95f, 1.35f, 0.72f},
                  {0.320f, 0.380f, 0.520f},     {0.290f, 0.240f, 0.180f},     {2.10f, 1.65f, 1.25f}, {0.42f, 0.45f, 0.62f}}},
        {0.45f,  {horizon,                      zenith,                       {0.35f, 0.30f, 0.15f}, {1.20f, 1.07f, 0.84f},
                  {0.290f, 0.350f, 0.480f},     {0.310f, 0.280f, 0.220f},     {2.00f, 1.96f, 1.92f}, {0.40f, 0.48f, 0.68f}}},
    }};
    // clang-format on
}

/// The direction of the sun. Its path leans towards +Z, so that at noon walls are lit too.
vec3 sun_at(double hours) {
    const double angle = (std::isfinite(hours) ? hours - 6 : 0) / 12 * std::numbers::pi;
    return glm::dvec3(std::cos(angle), 0.8 * std::sin(angle), 0.6 * std::sin(angle));
}

/// Mist gathers in the night, is thickest at dawn, and has all but gone by the late morning.
glm::vec2 densities_at(vec3 sun) {
    const float coolness = 1 - glm::smoothstep(0.05f, 0.55f, sun.y);
    return {1.0f / 18'000, 1.0f / 40'000 + coolness * (1 + 0.75f * sun.x) / 4600};
}

/// The moon keeps a day's phase until the last hour before midnight.
float moon_age_at(const Moment& moment) {
    constexpr int days_in_month = 8;
    const double days =
        floor_modulo(moment.day, days_in_month) + (moment.hours > 23 ? std::min(moment.hours - 23, 1.0) : 0);
    return static_cast<float>(2 * std::numbers::pi * days / days_in_month);
}

}  // namespace

Atmosphere Atmosphere::blended(const Atmosphere& other, float fraction) const {
    Atmosphere mixed = *this;
    for (const auto colour :
         {&Atmosphere::horizon, &Atmosphere::zenith, &Atmosphere::glow, &Atmosphere::light, &Atmosphere::sky_light,
          &Atmosphere::ground_light, &Atmosphere::cloud_light, &Atmosphere::cloud_shade}) {
        mixed.*colour = glm::mix(this->*colour, other.*colour, fraction);
    }
    return mixed;
}

Atmosphere Atmosphere::at(const Sky& sky, const Moment& moment) {
    const vec3 sun = sun_at(has_days(sky) ? moment.hours : Moment().hours);
    const std::array keys = keyframes_for(sky);
    std::size_t next = 1;
    while (next + 1 < keys.size() && keys[next].sun_height < sun.y) {
        ++next;
    }
    const Keyframe& last = keys[next - 1];
    const float fraction =
        glm::clamp((sun.y - last.sun_height) / (keys[next].sun_height - last.sun_height), 0.0f, 1.0f);
    Atmosphere atmosphere = last.colours.blended(keys[next].colours, fraction);
    atmosphere.sun_direction = sun;
    atmosphere.night = 1 - glm::smoothstep(-0.2f, -0.02f, sun.y);
    atmosphere.glow *= sky.has_sun ? 1 : 0;
    atmosphere.sun = glm::mix(vec3(1, 0.36f, 0.08f), vec3(1, 0.92f, 0.75f), glm::clamp(2.5f * sun.y, 0.0f, 1.0f)) *
                     (sky.has_sun ? 1 - atmosphere.night : 0);
    atmosphere.densities = densities_at(sun);
    atmosphere.moon_age = moon_age_at(moment);

    // After sunset the peaks keep the light, which then comes from the horizon. It has gone when the moon takes over.
    const bool is_sunlit = sun.y > -0.09f;
    const vec3 light = is_sunlit ? sun : -sun;
    atmosphere.light_direction = glm::normalize(vec3(light.x, std::max(light.y, 0.02f), light.z));
    atmosphere.dusk_line = is_sunlit && sun.y < 0.1f ? -20'000 * (sun.y + 0.005f) : -1e9f;
    atmosphere.light *= is_sunlit ? 1 : 0.6f + 0.4f * std::cos(atmosphere.moon_age);
    return in_weather(atmosphere, weather_under(sky, moment.weather));
}

std::array<glm::vec4, 2 * nature_count> recolourings_in(Season season) {
    std::array<glm::vec4, 2 * nature_count> table;
    table.fill({0, 0, 0, 1});
    const auto set = [&](Nature nature, float amount, vec3 here, vec3 there) {
        table[2 * static_cast<int>(nature)] = {amount * here, 1 - amount};
        table[2 * static_cast<int>(nature) + 1] = {amount * there, 1 - amount};
    };
    switch (season) {
        case Season::spring:
            set(Nature::grass, 0.7f, {0.3f, 1.05f, 0.1f}, {0.46f, 1.12f, 0.1f});
            set(Nature::broadleaf, 0.8f, {0.5f, 1.35f, 0.12f}, {0.85f, 1.5f, 0.2f});
            set(Nature::evergreen, 0.3f, {0.3f, 1.3f, 0.25f}, {0.45f, 1.4f, 0.2f});
            set(Nature::blossom, 0.3f, {2.2f, 1.2f, 1.6f}, {1.9f, 0.7f, 1.2f});
            break;
        case Season::summer:
            set(Nature::grass, 0.5f, {0.3f, 0.76f, 0.13f}, {0.44f, 0.82f, 0.12f});
            set(Nature::broadleaf, 0.5f, {0.22f, 0.8f, 0.13f}, {0.48f, 1, 0.1f});
            break;
        case Season::autumn:
            set(Nature::grass, 0.9f, {0.58f, 0.62f, 0.12f}, {0.8f, 0.62f, 0.13f});
            set(Nature::broadleaf, 1, {1.7f, 0.2f, 0.05f}, {2.1f, 1.05f, 0.07f});
            set(Nature::evergreen, 0.3f, {0.4f, 0.9f, 0.25f}, {0.7f, 0.9f, 0.2f});
            set(Nature::blossom, 1, {0.9f, 0.07f, 0.08f}, {1.2f, 0.25f, 0.08f});
            break;
        case Season::winter:
            set(Nature::grass, 0.9f, {0.85f, 0.75f, 0.45f}, {1, 0.82f, 0.5f});
            set(Nature::broadleaf, 1, {0.8f, 0.62f, 0.5f}, {1.05f, 0.72f, 0.45f});
            set(Nature::evergreen, 0.5f, {0.22f, 0.8f, 0.55f}, {0.3f, 0.9f, 0.6f});
            set(Nature::blossom, 1, {0.6f, 0.45f, 0.42f}, {0.7f, 0.5f, 0.45f});
            break;
    }
    return table;
}

}  // namespace fieldstone::render

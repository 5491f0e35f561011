#include "render/sky/weather_look.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace fieldstone::render {

WeatherLevels weather_under(const Sky& sky, WeatherLevels levels) {
    for (float* const level :
         {&levels.cloud, &levels.fog, &levels.rain, &levels.snow, &levels.wetness, &levels.snow_cover}) {
        *level = has_days(sky) && *level > 0 ? std::min(*level, 1.0f) : 0;
    }
    return levels;
}

Atmosphere in_weather(Atmosphere clear, const WeatherLevels& weather) {
    using glm::vec3;

    // Clouds scatter the sun's light into an even grey, and rain clouds swallow some of it.
    const vec3 daylight = clear.sky_light + 0.3f * clear.light * clear.light_direction.y;
    const float brightness = glm::dot(daylight, vec3(0.3f, 0.55f, 0.15f));
    const vec3 grey = glm::mix(brightness * vec3(0.94f, 1, 1.1f), daylight, 0.25f);
    const auto blend_to = [&](const Atmosphere& other, float share) { clear = clear.blended(other, share); };
    const vec3 dull = grey * (1 - 0.38f * weather.rain);
    blend_to({.horizon = 1.05f * dull,
              .zenith = 0.8f * dull,
              .glow = 0.12f * clear.glow,
              .light = 0.06f * clear.light,
              .sky_light = 1.15f * dull,
              .ground_light = (0.55f + 0.3f * weather.snow_cover) * dull,
              .cloud_light = 1.7f * dull,
              .cloud_shade = 0.42f * dull},
             glm::smoothstep(0.1f, 0.95f, weather.cloud));

    const vec3 white = 1.35f * grey;
    blend_to({.horizon = white,
              .zenith = white,
              .glow = 0.3f * clear.glow,
              .light = 0.2f * clear.light,
              .sky_light = 1.15f * grey,
              .ground_light = 0.75f * grey,
              .cloud_light = 1.1f * white,
              .cloud_shade = 0.95f * white},
             std::max(weather.fog * (2 - weather.fog), 0.6f * weather.snow));

    // The levels are squared, or the horizon would vanish in the first moment of a change.
    const auto squared = [](float level) { return level * level; };
    clear.densities += glm::vec2(1.0f / 12'000, 1.0f / 9000) * weather.cloud +
                       glm::vec2(1.0f / 1100, 1.0f / 1100) * squared(weather.rain) +
                       glm::vec2(1.0f / 380, 0) * squared(weather.snow) +
                       glm::vec2(1.0f / 170, 1.0f / 130) * squared(weather.fog) * weather.fog;
    clear.clearness = squared(1 - weather.cloud) / (1 + 4e5f * squared(clear.densities.x));
    return clear;
}

}  // namespace fieldstone::render

#pragma once

#include "render/sky/atmosphere.h"

namespace fieldstone::render {

/// The levels between 0 and 1; one that is not a number counts as 0. A sky without days has no weather.
[[nodiscard]] WeatherLevels weather_under(const Sky& sky, WeatherLevels levels);

/// A clear day's atmosphere with clouds, fog, rain and snow.
[[nodiscard]] Atmosphere in_weather(Atmosphere clear, const WeatherLevels& weather);

}  // namespace fieldstone::render

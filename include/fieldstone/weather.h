#pragma once

// Weather changes how a world looks and sounds, and never its blocks. Any thread may call anything here.

#include <array>
#include <cstdint>
#include <string_view>

namespace fieldstone {

enum class WeatherKind : std::uint8_t { clear, overcast, fog, rain, snow };

/// In the order of `WeatherKind`.
inline constexpr std::array<std::string_view, 5> weather_names{"clear", "overcast", "fog", "rain", "snow"};

/// How much there is of each part of the weather, from 0 to 1. All are 0 on a clear day.
struct WeatherLevels {
    float cloud = 0;  ///< 1 closes the sky
    float fog = 0;
    float rain = 0;
    float snow = 0;        ///< that falls
    float wetness = 0;     ///< of the ground under the open sky
    float snow_cover = 0;  ///< of that ground, besides the season's snow

    /// The levels once a kind of weather has set in fully.
    [[nodiscard]] static WeatherLevels of(WeatherKind kind);

    friend bool operator==(const WeatherLevels&, const WeatherLevels&) = default;
};

/// The weather that a world has by itself, which comes in spells.
struct WeatherClimate {
    std::array<double, weather_names.size()> shares{1};  ///< of the time, for each `WeatherKind`; their sum is free
    std::uint64_t seed = 0;

    friend bool operator==(const WeatherClimate&, const WeatherClimate&) = default;
};

/// A name in any letter case. Throws `Error`, with a suggestion, for others.
[[nodiscard]] WeatherKind weather_named(std::string_view name);

}  // namespace fieldstone

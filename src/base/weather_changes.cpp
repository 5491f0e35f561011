#include "base/weather_changes.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/hash.h"
#include "base/text.h"

namespace fieldstone {
namespace {

// The seconds that a level takes for its whole range.
constexpr double cloud_seconds = 8;
constexpr double fog_seconds = 12;
constexpr double falling_seconds = 6;
constexpr double covering_seconds = 10;  ///< in which the ground gets wet, or white
constexpr double drying_seconds = 40;    ///< in which it dries, or thaws

/// A level after it has moved steadily towards a target. Negative seconds leave it as it is.
float level_after(float level, float target, double seconds, double seconds_for_range) {
    const double step = std::max(seconds, 0.0) / seconds_for_range;
    return static_cast<float>(std::clamp<double>(target, level - step, level + step));
}

double excess_over(float level, float target) {
    return std::max(double{level} - target, 0.0);
}

}  // namespace

WeatherChoice weather_choice_named(std::string_view name) {
    const std::size_t index = index_of_name("weather", name, weather_choice_names);
    return {index < weather_names.size() ? std::optional(static_cast<WeatherKind>(index)) : std::nullopt};
}

std::string_view weather_name(std::optional<WeatherKind> kind) {
    return kind ? weather_names.at(static_cast<std::size_t>(*kind)) : weather_choice_names.back();
}

WeatherKind weather_in(const WeatherClimate& climate, const Moment& moment) {
    constexpr auto spells_in_day = static_cast<std::int64_t>(24 / hours_in_spell);
    const std::int64_t spell = moment.day * spells_in_day + std::llround(std::floor(moment.hours / hours_in_spell));
    const double total = std::accumulate(climate.shares.begin(), climate.shares.end(), 0.0);
    double drawn = total * to_unit(hash_of(climate.seed, spell));
    for (std::size_t kind = 0; kind < climate.shares.size(); ++kind) {
        drawn -= climate.shares[kind];
        if (drawn < 0) {
            return static_cast<WeatherKind>(kind);
        }
    }
    return WeatherKind::clear;
}

WeatherKind weather_due(const WorldClock& clock, const WeatherClimate& climate) {
    return clock.weather.value_or(weather_in(climate, clock.moment));
}

WorldClock with_weather_settled(WorldClock clock, const WeatherClimate& climate) {
    clock.moment.weather = WeatherLevels::of(weather_due(clock, climate));
    return clock;
}

/// Each level waits for those that come before it, and then moves at its own steady rate.
WeatherLevels weather_after(const WeatherLevels& levels, WeatherKind kind, double seconds) {
    const WeatherLevels target = WeatherLevels::of(kind);
    const double until_clouded = cloud_seconds * excess_over(target.cloud, levels.cloud);
    const double until_rain_ends = falling_seconds * excess_over(levels.rain, target.rain);
    const double until_snow_ends = falling_seconds * excess_over(levels.snow, target.snow);
    const double until_parting = levels.cloud > target.cloud ? std::max(until_rain_ends, until_snow_ends) : 0;

    const auto falling = [&](float level, float wanted) {
        return level_after(level, wanted, seconds - (level < wanted ? until_clouded : 0), falling_seconds);
    };
    const auto lying = [&](float level, float wanted, double until_fall_ends) {
        return level < wanted ? level_after(level, wanted, seconds - until_clouded, covering_seconds)
                              : level_after(level, wanted, seconds - until_fall_ends, drying_seconds);
    };
    return {.cloud = level_after(levels.cloud, target.cloud, seconds - until_parting, cloud_seconds),
            .fog = level_after(levels.fog, target.fog, seconds, fog_seconds),
            .rain = falling(levels.rain, target.rain),
            .snow = falling(levels.snow, target.snow),
            .wetness = lying(levels.wetness, target.wetness, until_rain_ends),
            .snow_cover = lying(levels.snow_cover, target.snow_cover, until_snow_ends)};
}

WeatherKind nearest_weather(const WeatherLevels& levels) {
    const auto distance_to = [&](WeatherKind kind) {
        const WeatherLevels other = WeatherLevels::of(kind);
        return std::abs(levels.cloud - other.cloud) + std::abs(levels.fog - other.fog) +
               std::abs(levels.rain - other.rain) + std::abs(levels.snow - other.snow);
    };
    using enum WeatherKind;
    constexpr std::array kinds{clear, overcast, fog, rain, snow};
    return *std::ranges::min_element(kinds, {}, distance_to);
}

bool is_in_range(const WeatherLevels& levels) {
    const std::array all{levels.cloud, levels.fog, levels.rain, levels.snow, levels.wetness, levels.snow_cover};
    return std::ranges::all_of(all, [](float level) { return level >= 0 && level <= 1; });
}

}  // namespace fieldstone

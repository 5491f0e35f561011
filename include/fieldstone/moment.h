#pragma once

// The time of day and of the year, and the weather. They change how a world looks, and never its blocks.
// Any thread may call anything here.

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "fieldstone/weather.h"

namespace fieldstone {

enum class Season : std::uint8_t { spring, summer, autumn, winter };

/// In the order of `Season`.
inline constexpr std::array<std::string_view, 4> season_names{"spring", "summer", "autumn", "winter"};

struct Moment {
    double hours = 10;  ///< since midnight. The sun rises towards +X at 6, and sets towards -X at 18
    Season season = Season::summer;
    double seconds = 0;  ///< a clock that moves clouds, ripples and plants
    int day = 0;         ///< the midnights that have passed. The moon is full on day 0, and again every eight days
    WeatherLevels weather{};

    friend bool operator==(const Moment&, const Moment&) = default;
};

/// A world's time as it passes. A day takes 24 minutes.
struct WorldClock {
    static constexpr double seconds_in_hour = 60;

    Moment moment;
    bool is_running = true;  ///< whether the time of day passes; clouds and ripples move either way

    /// The weather that `moment.weather` gradually changes to. Without one, the world's climate decides.
    std::optional<WeatherKind> weather{};  // NOLINT(readability-redundant-member-init): braces may leave it out

    /// Lets some seconds of real time pass.
    void advance(double seconds, const WeatherClimate& climate = {});

    friend bool operator==(const WorldClock&, const WorldClock&) = default;
};

/// A name in any letter case; "fall" too. Throws `Error`, with a suggestion, for others.
[[nodiscard]] Season season_named(std::string_view name);

/// "HH:MM", or dawn, noon, dusk or midnight, as hours. Throws `Error`.
[[nodiscard]] double parse_time(std::string_view text);

/// "HH:MM"
[[nodiscard]] std::string time_text(double hours);

}  // namespace fieldstone

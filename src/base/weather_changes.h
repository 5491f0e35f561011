#pragma once

// Which weather a world is to have, and how it gets there.

#include <optional>
#include <string_view>

#include "fieldstone/moment.h"

namespace fieldstone {

/// A climate keeps one kind of weather for this long. The first spell of a day starts at midnight.
inline constexpr double hours_in_spell = 4;

/// What a user asks the weather to be.
struct WeatherChoice {
    std::optional<WeatherKind> kind;  ///< nothing leaves it to the climate
};

/// `weather_names`, and then the word that leaves the weather to the climate.
inline constexpr std::array<std::string_view, 6> weather_choice_names{"clear", "overcast", "fog",
                                                                      "rain",  "snow",     "auto"};

/// A name in any letter case. Throws `Error`, with a suggestion, for others.
[[nodiscard]] WeatherChoice weather_choice_named(std::string_view name);

/// One of `weather_choice_names`.
[[nodiscard]] std::string_view weather_name(std::optional<WeatherKind> kind);

/// The weather of the spell that a moment's day and hour lie in.
[[nodiscard]] WeatherKind weather_in(const WeatherClimate& climate, const Moment& moment);

/// The weather that a clock has, or is changing to.
[[nodiscard]] WeatherKind weather_due(const WorldClock& clock, const WeatherClimate& climate);

/// The clock once that weather has set in fully, with no time passed.
[[nodiscard]] WorldClock with_weather_settled(WorldClock clock, const WeatherClimate& climate);

/// The levels after some seconds of change towards a kind. Many short steps give what one long step does, and any
/// change is over within a minute.
[[nodiscard]] WeatherLevels weather_after(const WeatherLevels& levels, WeatherKind kind, double seconds);

/// The kind whose sky is most like that of some levels. The state of the ground does not count.
[[nodiscard]] WeatherKind nearest_weather(const WeatherLevels& levels);

/// Whether all the levels are from 0 to 1.
[[nodiscard]] bool is_in_range(const WeatherLevels& levels);

}  // namespace fieldstone

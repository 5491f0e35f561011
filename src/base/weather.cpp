#include "fieldstone/weather.h"

#include "base/text.h"

namespace fieldstone {

WeatherLevels WeatherLevels::of(WeatherKind kind) {
    switch (kind) {
        case WeatherKind::overcast: return {.cloud = 0.9f};
        case WeatherKind::fog: return {.cloud = 0.4f, .fog = 1};
        case WeatherKind::rain: return {.cloud = 1, .rain = 1, .wetness = 1};
        case WeatherKind::snow: return {.cloud = 0.95f, .snow = 1, .snow_cover = 1};
        default: return {};
    }
}

WeatherKind weather_named(std::string_view name) {
    return static_cast<WeatherKind>(index_of_name("weather", name, weather_names));
}

}  // namespace fieldstone

#include "recipe/climate.h"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.h"
#include "recipe/toml_field.h"

namespace fieldstone::recipe {

WeatherClimate read_climate(const Field& field) {
    constexpr int largest_share = 1'000'000;
    const std::vector<std::string> names(weather_names.begin(), weather_names.end());
    WeatherClimate climate{.shares = {}};
    if (field.node().is_string()) {
        climate.shares.at(field.choice("weather", names)) = 1;
        return climate;
    }
    if (!field.node().is_table()) {
        field.fail(
            R"('climate' must be a kind of weather, such as "rain", or shares, such as { clear = 3, rain = 1 })");
    }
    for (const Field& entry : field.entries()) {
        if (std::ranges::count(names, entry.name()) == 0) {
            entry.fail_at_key(unknown_word("weather", entry.name(), names));
        }
        if (entry.number() < 0 || entry.number() > largest_share) {
            entry.fail(fmt::format("the share of {} must be from 0 to {}", in_quotes(entry.name()), largest_share));
        }
        climate.shares.at(static_cast<std::size_t>(weather_named(entry.name()))) = entry.number();
    }
    if (std::ranges::max(climate.shares) == 0) {
        field.fail_at_key("a climate needs a share above 0, such as { clear = 1 }");
    }
    return climate;
}

WeatherClimate climate_of(const Recipe& recipe) {
    return {recipe.spec().sky.climate.shares, static_cast<std::uint64_t>(recipe.seed())};
}

}  // namespace fieldstone::recipe

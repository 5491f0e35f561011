#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "base/moon.h"
#include "base/system.h"
#include "base/text.h"
#include "base/weather_changes.h"
#include "fieldstone/physics.h"
#include "link/link.h"
#include "link/link_data.h"
#include "link/link_fields.h"
#include "link/url_text.h"
#include "recipe/climate.h"

namespace fieldstone::link {
namespace {

/// The seed, and the parameters whose values are not those of the text.
std::string value_fields(const Recipe& recipe) {
    std::string fields = fmt::format("&seed={}", recipe.seed());
    const Recipe written = recipe.with_values_of_text();
    for (const Parameter& parameter : recipe.parameters()) {
        if (parameter.value != written.parameter(parameter.name).value) {
            fields +=
                fmt::format("&set={}={}", percent_encoded(parameter.name), percent_encoded(parameter.value_text()));
        }
    }
    return fields;
}

std::string player_fields(const PlayerRecord& player) {
    return fmt::format("&at={:.2f},{:.2f},{:.2f}&look={:.1f},{:.1f}{}", player.feet.x,
                       std::min<double>(player.feet.y + Player::eye_height, world_limit), player.feet.z, player.yaw,
                       player.pitch, player.is_flying ? "" : "&fly=0");
}

/// The weather is named if it was chosen, or if the climate would not give it to whoever opens the link. The time is
/// rounded down, which keeps it within its day and its spell of weather.
std::string moment_fields(const Moment& moment, bool is_weather_chosen, const WeatherClimate& climate) {
    const std::string time = time_text(std::floor(60 * moment.hours + 1e-6) / 60);
    const Moment opened{.hours = parse_time(time), .day = moment.day};
    std::string fields =
        fmt::format("&time={}&season={}", time, season_names.at(static_cast<std::size_t>(moment.season)));
    if (const WeatherKind kind = nearest_weather(moment.weather);
        is_weather_chosen || kind != weather_in(climate, opened)) {
        fields += fmt::format("&weather={}", weather_name(kind));
    }
    if (moment.day >= std::ssize(moon_names)) {
        return fmt::format("{}&day={}", fields, moment.day);
    }
    return moment.day == 0 ? fields : fmt::format("{}&moon={}", fields, moon_name_on(moment.day));
}

std::string fields_of_lens(const Lens& lens) {
    std::string fields;
    for (const LensField& field : lens_fields) {
        const double value = std::round(100 * std::clamp(lens.*field.value, field.least, field.most)) / 100;
        if (value != Lens().*field.value) {
            fields += fmt::format("&{}={}", field.key, value);
        }
    }
    return fields;
}

}  // namespace

/// The data comes last, so that its checksum tells of a link that was cut off anywhere.
MadeLink make_link(const Sight& sight) {
    const std::string head = fmt::format(
        "#v={}{}{}{}{}&data=", link_version, value_fields(sight.recipe),
        sight.player ? player_fields(*sight.player) : "",
        sight.moment ? moment_fields(*sight.moment, sight.is_weather_chosen, recipe::climate_of(sight.recipe)) : "",
        fields_of_lens(sight.lens));
    const auto with = [&](std::vector<EditedChunk> buildings) -> std::optional<std::string> {
        const auto data = encode_data({sight.recipe.text(), sight.recipe.assets(), std::move(buildings)});
        return data && head.size() + data->size() <= longest_link ? std::optional(head + *data) : std::nullopt;
    };
    const auto buildings = sight.edits ? buildings_in(*sight.edits) : std::vector<EditedChunk>();
    if (const std::optional<std::string> whole = buildings ? with(*buildings) : std::nullopt) {
        return {*whole};
    }
    if (const std::optional<std::string> bare = with({})) {
        return {*bare, /*lacks_buildings=*/true};
    }
    throw Error(fmt::format("this recipe and its files do not fit in a link of {}; send the save instead",
                            counted(longest_link, "character")));
}

std::string page_address() {
    const std::string address = environment("FIELDSTONE_PAGE").value_or("");
    return address.substr(0, address.find('#'));
}

}  // namespace fieldstone::link

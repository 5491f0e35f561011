#include "fieldstone/moment.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include <fmt/format.h>

#include "base/coordinates.h"
#include "base/text.h"
#include "base/weather_changes.h"
#include "fieldstone/error.h"

namespace fieldstone {
namespace {

constexpr int minutes_in_day = 24 * 60;

/// One or two digits as a number; any other text gives a number that is too large for any clock.
int digits_of(std::string_view text) {
    const bool is_number =
        !text.empty() && text.size() <= 2 && text.find_first_not_of("0123456789") == std::string_view::npos;
    return is_number ? std::stoi(std::string(text)) : minutes_in_day;
}

/// Sets the hours since the moment's midnight, which may be more than a day's.
void move_to_hour(Moment& moment, double hours) {
    constexpr double days_before_wrapping = 1 << 30;
    moment.hours = std::fmod(hours, 24);
    if (hours >= 24 && std::isfinite(hours)) {
        moment.day = static_cast<int>(std::fmod(moment.day + std::floor(hours / 24), days_before_wrapping));
    }
}

}  // namespace

/// The weather follows each spell in turn. A whole spell leaves no trace of those before it, so they are skipped.
void WorldClock::advance(double seconds, const WeatherClimate& climate) {
    moment.seconds += seconds;
    if (!is_running) {
        moment.weather = weather_after(moment.weather, weather_due(*this, climate), seconds);
        return;
    }
    double left = std::clamp(seconds, 0.0, 2 * hours_in_spell * seconds_in_hour);
    move_to_hour(moment, moment.hours + (seconds - left) / seconds_in_hour);
    while (left > 0) {
        const double spell_end = hours_in_spell * (std::floor(moment.hours / hours_in_spell) + 1);
        const double step = std::min(left, (spell_end - moment.hours) * seconds_in_hour);
        moment.weather = weather_after(moment.weather, weather_due(*this, climate), step);
        move_to_hour(moment, step < left ? spell_end : moment.hours + step / seconds_in_hour);
        left -= step;
    }
}

Season season_named(std::string_view name) {
    return lower_case(name) == "fall" ? Season::autumn
                                      : static_cast<Season>(index_of_name("season", name, season_names));
}

double parse_time(std::string_view text) {
    constexpr std::array<std::pair<std::string_view, double>, 4> named{
        {{"dawn", 6.25}, {"noon", 12}, {"dusk", 17.75}, {"midnight", 0}}};
    for (const auto& [name, hours] : named) {
        if (name == lower_case(text)) {
            return hours;
        }
    }
    const std::size_t colon = text.find(':');
    const int minutes =
        colon != std::string_view::npos && colon + 3 == text.size() ? digits_of(text.substr(colon + 1)) : 60;
    const int total = 60 * digits_of(text.substr(0, colon)) + minutes;
    if (minutes >= 60 || total > minutes_in_day) {
        throw Error(
            fmt::format("{} is not a time; write 00:00 to 24:00, dawn, noon, dusk or midnight", in_quotes(text)));
    }
    return total % minutes_in_day / 60.0;
}

std::string time_text(double hours) {
    const double within_day = std::isfinite(hours) ? std::fmod(hours, 24) : 0;
    const int minutes = floor_modulo(static_cast<int>(std::lround(within_day * 60)), minutes_in_day);
    return fmt::format("{:02}:{:02}", minutes / 60, minutes % 60);
}

}  // namespace fieldstone

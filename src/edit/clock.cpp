#include "edit/clock.h"

#include <limits>
#include <utility>

#include "base/logging.h"
#include "base/moon.h"
#include "base/process.h"
#include "base/text.h"
#include "commands/roles.h"
#include "recipe/climate.h"

namespace fieldstone::edit {
namespace {

std::string name_of(Season season) {
    return std::string(season_names.at(static_cast<std::size_t>(season)));
}

bool parse_truth(std::string_view text) {
    if (text != "true" && text != "false") {
        throw Error(in_quotes(text) + " is neither true nor false");
    }
    return text == "true";
}

int parse_day(std::string_view text) {
    const std::int64_t day = parse_whole_number(text).value_or(-1);
    if (day < 0 || day > std::numeric_limits<int>::max()) {
        throw Error(in_quotes(text) + " is not a count of days");
    }
    return static_cast<int>(day);
}

std::optional<WeatherKind> parse_chosen_weather(std::string_view text) {
    return weather_choice_named(text).kind;
}

/// The command that a change comes from. One that sets the whole clock counts as `time`.
enum class ClockCommand : std::uint8_t { time, season, moon, weather };

ClockCommand command_of(const SetClock& change) {
    if (change.hours) {
        return ClockCommand::time;
    }
    if (change.weather) {
        return ClockCommand::weather;
    }
    if (change.day) {
        return ClockCommand::moon;
    }
    return change.season ? ClockCommand::season : ClockCommand::time;
}

template <typename Value>
void read_setting(const store::Save& save, const std::string& name, Value (*parse)(std::string_view), Value& into) {
    try {
        if (const std::optional<std::string> text = save.setting(name)) {
            into = parse(*text);
        }
    } catch (const Error& error) {
        log(LogLevel::warning, "the save's setting '{}' cannot be read, so it has its default: {}", name, error.what());
    }
}

}  // namespace

WorldClock SharedClock::now() const {
    const std::lock_guard lock(mutex_);
    catch_up();
    return clock_;
}

void SharedClock::set(const WorldClock& clock) {
    const std::lock_guard lock(mutex_);
    catch_up();
    clock_ = clock;
}

void SharedClock::set_climate(const WeatherClimate& climate) {
    const std::lock_guard lock(mutex_);
    catch_up();
    climate_ = climate;
}

std::string SharedClock::apply(const SetClock& change) {
    const std::lock_guard lock(mutex_);
    catch_up();
    clock_ = changed_by(change, clock_);
    switch (command_of(change)) {
        case ClockCommand::season: return season_answer(clock_);
        case ClockCommand::moon: return moon_answer(clock_);
        case ClockCommand::weather: return weather_answer(clock_, climate_);
        default: return time_answer(clock_);
    }
}

void SharedClock::pass_time(double seconds) {
    const std::lock_guard lock(mutex_);
    if (!caught_up_at_) {
        clock_.advance(seconds, climate_);
    }
}

void SharedClock::follow_real_time(bool follows) {
    const std::lock_guard lock(mutex_);
    catch_up();
    caught_up_at_ = follows ? std::optional(seconds_since_start()) : std::nullopt;
}

void SharedClock::catch_up() const {
    if (caught_up_at_) {
        const double time = seconds_since_start();
        clock_.advance(time - std::exchange(*caught_up_at_, time), climate_);
    }
}

WorldClock changed_by(const SetClock& change, WorldClock clock) {
    clock.moment.hours = change.hours.value_or(clock.moment.hours);
    clock.moment.season = change.season.value_or(clock.moment.season);
    clock.is_running = change.is_running.value_or(clock.is_running);
    clock.moment.day = change.day.value_or(clock.moment.day);
    clock.moment.weather = change.levels.value_or(clock.moment.weather);
    clock.weather = change.weather ? change.weather->kind : clock.weather;
    return clock;
}

std::string time_answer(const WorldClock& clock) {
    return "time: " + time_text(clock.moment.hours) + (clock.is_running ? ", running" : ", stopped");
}

std::string season_answer(const WorldClock& clock) {
    return "season: " + name_of(clock.moment.season);
}

std::string moon_answer(const WorldClock& clock) {
    return "moon: " + std::string(moon_name_on(clock.moment.day));
}

std::string weather_answer(const WorldClock& clock, const WeatherClimate& climate) {
    return "weather: " + std::string(weather_name(weather_due(clock, climate))) + (clock.weather ? "" : ", auto");
}

store::Batch record_of(const WorldClock& clock) {
    return {.settings = {{"time", time_text(clock.moment.hours)},
                         {"time_runs", clock.is_running ? "true" : "false"},
                         {"season", name_of(clock.moment.season)},
                         {"day", std::to_string(clock.moment.day)},
                         {"weather", std::string(weather_name(clock.weather))}}};
}

WorldClock saved_clock(const store::Save& save) {
    WorldClock clock;
    read_setting(save, "time", parse_time, clock.moment.hours);
    read_setting(save, "time_runs", parse_truth, clock.is_running);
    read_setting(save, "season", season_named, clock.moment.season);
    read_setting(save, "day", parse_day, clock.moment.day);
    read_setting(save, "weather", parse_chosen_weather, clock.weather);
    return clock;
}

WeatherClimate saved_climate(const store::Save& save) {
    try {
        return recipe::climate_of(save.recipe());
    } catch (const Error&) {
        return {};
    }
}

void require_may_set_clock(PlayerRole role, const SetClock& change) {
    const bool is_of_sky = command_of(change) == ClockCommand::weather || command_of(change) == ClockCommand::moon;
    commands::require_role(role, PlayerRole::admin,
                           is_of_sky ? "change the weather or the moon" : "change the time or the season");
}

}  // namespace fieldstone::edit

#include "edit/site/clock_commands.h"

#include <fmt/format.h>

#include "base/moon.h"
#include "base/text.h"
#include "edit/clock.h"
#include "edit/site/site_state.h"
#include "recipe/climate.h"

namespace fieldstone::edit {
namespace {

/// In lower case; empty if the command has no argument.
std::string only_argument(CommandArguments& arguments) {
    arguments.allow_comment();
    std::string word = arguments.is_at_end() ? "" : lower_case(arguments.word("an argument"));
    arguments.finish();
    return word;
}

std::string submit(CommandCall& call, const SetClock& change) {
    call.site().state()->clock.submit(change, call.defer());
    return "";
}

std::string run_time(CommandCall& call) {
    const std::string argument = only_argument(call.arguments);
    if (argument.empty()) {
        return time_answer(call.site().clock());
    }
    if (argument == "stop" || argument == "run") {
        return submit(call, {.is_running = argument == "run"});
    }
    SetClock change;
    try {
        change.hours = parse_time(argument);
    } catch (const Error& error) {
        throw Error(fmt::format("{}, or else stop or run", error.what()));
    }
    return submit(call, change);
}

std::string run_season(CommandCall& call) {
    const std::string argument = only_argument(call.arguments);
    return argument.empty() ? season_answer(call.site().clock()) : submit(call, {.season = season_named(argument)});
}

std::string run_moon(CommandCall& call) {
    const std::string argument = only_argument(call.arguments);
    const WorldClock clock = call.site().clock();
    return argument.empty() ? moon_answer(clock)
                            : submit(call, {.day = day_with_moon(clock.moment.day, moon_named(argument))});
}

std::string run_weather(CommandCall& call) {
    const std::string argument = only_argument(call.arguments);
    if (argument.empty()) {
        const WorldClock clock = call.site().clock();
        return weather_answer(clock, recipe::climate_of(call.site().recipe()));
    }
    return submit(call, {.weather = weather_choice_named(argument)});
}

}  // namespace

void add_clock_commands(CommandTable& table) {
    table.add({"time", "[HH:MM|stop|run]", "Sets the time of day; also dawn, noon, dusk or midnight",
               PlayerRole::visitor, run_time,
               [] { return std::vector<std::string>{"dawn", "noon", "dusk", "midnight", "stop", "run"}; }});
    table.add({"season", "[NAME]", "Changes to spring, summer, autumn or winter", PlayerRole::visitor, run_season,
               [] { return std::vector<std::string>(season_names.begin(), season_names.end()); }});
    table.add({"weather", "[NAME]", "Changes to clear, overcast, fog, rain or snow; auto follows the climate",
               PlayerRole::visitor, run_weather,
               [] { return std::vector<std::string>(weather_choice_names.begin(), weather_choice_names.end()); }});
    table.add({"moon", "[PHASE]", "Sets the phase of the moon, such as full, new or first_quarter", PlayerRole::visitor,
               run_moon, [] { return std::vector<std::string>(moon_names.begin(), moon_names.end()); }});
}

}  // namespace fieldstone::edit

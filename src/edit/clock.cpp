#include "edit/clock.h"

#include <cmath>

#include <fmt/format.h>

#include "base/logging.h"
#include "base/text.h"
#include "edit/words.h"
#include "fieldstone/error.h"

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

std::string run_time(const std::string& argument, Clock& clock) {
    if (argument == "stop" || argument == "run") {
        clock.is_running = argument == "run";
    } else if (!argument.empty()) {
        try {
            clock.moment.hours = parse_time(argument);
        } catch (const Error& error) {
            throw Error(fmt::format("{}, or else stop or run", error.what()));
        }
    }
    return fmt::format("time: {}, {}", time_text(clock.moment.hours), clock.is_running ? "running" : "stopped");
}

std::string run_season(const std::string& argument, Clock& clock) {
    if (!argument.empty()) {
        clock.moment.season = season_named(argument);
    }
    return "season: " + name_of(clock.moment.season);
}

}  // namespace

void Clock::advance(double seconds) {
    moment.seconds += seconds;
    if (is_running) {
        moment.hours = std::fmod(moment.hours + seconds / seconds_in_hour, 24);
    }
}

void Clock::turn_season() {
    moment.season = static_cast<Season>((static_cast<std::size_t>(moment.season) + 1) % season_names.size());
}

store::Batch Clock::record() const {
    return {.settings = {{"time", time_text(moment.hours)},
                         {"time_runs", is_running ? "true" : "false"},
                         {"season", name_of(moment.season)}}};
}

Clock saved_clock(const store::Save& save) {
    Clock clock;
    read_setting(save, "time", parse_time, clock.moment.hours);
    read_setting(save, "time_runs", parse_truth, clock.is_running);
    read_setting(save, "season", season_named, clock.moment.season);
    return clock;
}

bool is_clock_command(std::string_view line) {
    const std::string name = command_name(line);
    return name == "time" || name == "season";
}

std::string run_clock_command(std::string_view line, Clock& clock) {
    const Surroundings nowhere;
    Words words(line, nowhere);
    const std::string name = command_name(words.word("a command"));
    const std::string argument = words.is_at_end() ? "" : lower_case(words.word("an argument"));
    if (!words.is_at_end()) {
        throw Error(fmt::format("{} is one word too many", in_quotes(words.peek())));
    }
    return name == "time" ? run_time(argument, clock) : run_season(argument, clock);
}

}  // namespace fieldstone::edit

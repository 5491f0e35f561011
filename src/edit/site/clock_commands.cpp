#include "edit/site/clock_commands.h"

#include <fmt/format.h>

#include "base/text.h"
#include "edit/clock.h"
#include "edit/site/site_state.h"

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

}  // namespace

void add_clock_commands(CommandTable& table) {
    table.add({"time", "[HH:MM|stop|run]", "Sets the time of day; also dawn, noon, dusk or midnight",
               PlayerRole::visitor, run_time,
               [] { return std::vector<std::string>{"dawn", "noon", "dusk", "midnight", "stop", "run"}; }});
    table.add({"season", "[NAME]", "Changes to spring, summer, autumn or winter", PlayerRole::visitor, run_season,
               [] { return std::vector<std::string>(season_names.begin(), season_names.end()); }});
}

}  // namespace fieldstone::edit

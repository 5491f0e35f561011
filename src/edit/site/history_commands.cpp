#include "edit/site/history_commands.h"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.h"
#include "edit/history/history.h"
#include "edit/history/step_listing.h"
#include "edit/site/site_state.h"

namespace fieldstone::edit {
namespace {

constexpr std::size_t steps_listed = 20;

/// The command's only argument, which may be left out.
std::size_t step_count(CommandArguments& arguments, std::size_t usual) {
    arguments.allow_comment();
    if (arguments.is_at_end()) {
        arguments.finish();
        return usual;
    }
    const std::string_view text = arguments.word("a number of steps");
    const std::int64_t count = parse_whole_number(text).value_or(0);
    if (count < 1 || count > static_cast<std::int64_t>(History::most_steps)) {
        throw Error(
            fmt::format("the number of steps must be from 1 to {}, not {}", History::most_steps, in_quotes(text)));
    }
    arguments.finish();
    return static_cast<std::size_t>(count);
}

/// Gathers the answers to a run of undos or redos into one. The run has failed only if no step was taken.
struct StepRun {
    void take(const CommandResult& result) {
        done += result.has_failed() ? 0 : 1;
        if (++answered < count) {
            return;
        }
        if (done == 0 || count == 1) {
            return on_result(result);
        }
        on_result({.text = fmt::format("{}: {}{}", name, counted(done, "step"),
                                       result.has_failed() ? "; then " + result.text : "")});
    }

    std::string name;
    std::size_t count = 0;
    ResultListener on_result;
    std::size_t answered = 0;
    std::size_t done = 0;
};

/// All the steps are submitted at once, so that no later command comes between them.
void add_stepping_command(CommandTable& table, const std::string& name, std::string help, const Operation& step) {
    table.remove(name);
    table.add({name, "[N]", std::move(help), PlayerRole::builder, [name, step](CommandCall& call) {
                   const std::size_t count = step_count(call.arguments, 1);
                   SiteState& site = *call.site().state();
                   site.require_writable();
                   const auto run = std::make_shared<StepRun>(StepRun{name, count, call.defer()});
                   for (std::size_t i = 0; i < count; ++i) {
                       site.submit(step, [run](const CommandResult& result) { run->take(result); });
                   }
                   return std::string();
               }});
}

std::string history_text(const std::vector<HistoryStep>& steps, std::size_t most) {
    const auto undone = std::ranges::count(steps, true, &HistoryStep::is_undone);
    std::string text = "history: " + counted(steps.size(), "step");
    text += undone > 0 ? fmt::format(", {} undone", undone) : "";
    for (const HistoryStep& step : std::span(steps).last(std::min(most, steps.size()))) {
        text += fmt::format("\n{:>4}  {}{}", step.number, step.label, step.is_undone ? " (undone)" : "");
    }
    return text;
}

std::string run_history(CommandCall& call) {
    const std::size_t most = step_count(call.arguments, steps_listed);
    SiteState& site = *call.site().state();
    site.require_writable();
    site.submit(ListSteps(), [most, on_result = call.defer()](const CommandResult& result) {
        on_result(result.has_failed() ? result : CommandResult{.text = history_text(steps_in(result.text), most)});
    });
    return "";
}

}  // namespace

void add_history_commands(CommandTable& table) {
    add_stepping_command(table, "undo", "Takes back your last step, or your last N", Undo());
    add_stepping_command(table, "redo", "Does an undone step again, or N of them", Redo());
    table.add({.name = "history",
               .arguments = "[N]",
               .help = fmt::format("Lists your last {} steps, or your last N", steps_listed),
               .role = PlayerRole::visitor,
               .handler = run_history,
               .gives_way = true});
}

}  // namespace fieldstone::edit

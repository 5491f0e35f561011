#include "sandbox/building/step_list.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "base/logging.h"

namespace fieldstone::sandbox {
namespace {

constexpr double seconds_between_listings = 0.25;

}  // namespace

const std::vector<HistoryStep>& StepList::show() {
    is_shown_ = true;
    return heard_->steps;
}

std::uint64_t StepList::current() const {
    const std::vector<HistoryStep>& steps = heard_->steps;
    const auto done = static_cast<std::uint64_t>(std::ranges::count(steps, false, &HistoryStep::is_undone));
    return steps.empty() ? 0 : steps.front().number - 1 + done;
}

void StepList::go_to(std::uint64_t number) {
    builder_.end_gesture();
    wanted_ = number;
}

/// The way to a step is counted in a list that was asked for after the click, since the one shown may be out of date.
void StepList::update(double seconds) {
    seconds_to_wait_ -= seconds;
    const bool is_shown = std::exchange(is_shown_, false);
    if (heard_->is_awaited) {
        return;
    }
    if (const std::optional<std::uint64_t> number = std::exchange(due_, std::nullopt)) {
        step_to(*number);
    }
    const bool is_stale = is_shown && seconds_to_wait_ <= 0 && fresh_at_ != site_.event_count();
    if ((wanted_ || is_stale) && site_.is_idle()) {
        ask();
    }
}

void StepList::ask() {
    due_ = std::exchange(wanted_, std::nullopt);
    seconds_to_wait_ = due_ ? 0 : seconds_between_listings;
    fresh_at_ = site_.event_count() + 1;  // the listing's own answer
    try {
        site_.list_steps([heard = heard_](std::vector<HistoryStep> steps) { *heard = {std::move(steps)}; });
        heard_->is_awaited = true;
    } catch (const Error& error) {
        log_line(LogLevel::debug, error.what());  // a save that is only read has no steps to offer
    }
}

void StepList::step_to(std::uint64_t number) {
    const std::vector<HistoryStep>& steps = heard_->steps;
    if (steps.empty()) {
        return;
    }
    const std::uint64_t from = current();
    const std::uint64_t to = std::clamp(number, steps.front().number - 1, steps.back().number);
    if (to != from) {
        builder_.run(to < from ? fmt::format("undo {}", from - to) : fmt::format("redo {}", to - from));
    }
}

}  // namespace fieldstone::sandbox

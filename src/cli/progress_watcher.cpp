#include "cli/progress_watcher.h"

#include <cstdio>
#include <utility>

#include <fmt/format.h>

#include "base/interruption.h"
#include "cli/terminal.h"

namespace fieldstone::cli {
namespace {

constexpr std::chrono::milliseconds look_interval{50};
constexpr int looks_before_bar = 5;
constexpr int bar_width = 40;

}  // namespace

ProgressWatcher::ProgressWatcher() : thread_([this](const std::stop_token& stop) { look(stop); }) {}

void ProgressWatcher::look(const std::stop_token& stop) {
    std::condition_variable_any timer;
    std::unique_lock lock(mutex_);
    while (!timer.wait_for(lock, stop, look_interval, [&] { return stop.stop_requested(); })) {
        if (interruption() != 0) {
            progress_.cancel();
        }
        if (progress_.steps() > 0 && ++looks_ > looks_before_bar && is_terminal(stderr)) {
            const double done = progress_.fraction();
            const std::string bar(static_cast<std::size_t>(done * bar_width), '#');
            std::fputs(fmt::format("\r[{:<{}}] {:3.0f}%  Ctrl+C cancels", bar, bar_width, 100 * done).c_str(), stderr);
            has_bar_ = true;
        }
    }
}

void ProgressWatcher::finish() {
    const std::lock_guard lock(mutex_);
    progress_.reset();
    looks_ = 0;
    if (std::exchange(has_bar_, false)) {
        std::fputs("\r\x1b[K", stderr);
    }
}

}  // namespace fieldstone::cli

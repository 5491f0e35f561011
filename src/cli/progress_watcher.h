#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "fieldstone/progress.h"

namespace fieldstone::cli {

/// Watches commands from a thread of its own: it draws a bar on a terminal for one that takes long, and cancels it on
/// an interruption.
class ProgressWatcher {
public:
    ProgressWatcher();

    /// Runs `work(progress)` and returns its result. The bar is gone by then.
    template <typename Work>
    auto watch(Work work) {
        struct Finisher {
            ProgressWatcher& watcher;
            ~Finisher() { watcher.finish(); }
        } const finisher{*this};
        return work(progress_);
    }

private:
    void look(const std::stop_token& stop);
    void finish();

    Progress progress_;
    std::mutex mutex_;
    int looks_ = 0;  ///< at the present command
    bool has_bar_ = false;
    std::jthread thread_;
};

}  // namespace fieldstone::cli

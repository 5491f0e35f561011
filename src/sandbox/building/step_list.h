#pragma once

#include "sandbox/building/builder.h"

namespace fieldstone::sandbox {

/// The player's history as a list, in which they can go back or forward to any step. It never waits, and asks the site
/// only while it is shown.
class StepList {
public:
    /// Both must outlive it.
    StepList(Site& site, Builder& builder) : site_(site), builder_(builder) {}

    /// The steps as they were last heard of, the oldest first. Call it in every frame that shows them, which keeps them
    /// fresh.
    [[nodiscard]] const std::vector<HistoryStep>& show();

    /// The number of the last step that is in effect. With all undone it is one less than the first step's.
    [[nodiscard]] std::uint64_t current() const;

    /// Undoes or redoes until `current` is that number, once the commands under way have ended. The answer comes in the
    /// transcript.
    void go_to(std::uint64_t number);

    /// Call it every frame.
    void update(double seconds);

private:
    /// What the site's listener writes to, since that may outlive the list.
    struct Heard {
        std::vector<HistoryStep> steps;
        bool is_awaited = false;
    };

    void ask();
    void step_to(std::uint64_t number);

    Site& site_;
    Builder& builder_;
    std::shared_ptr<Heard> heard_ = std::make_shared<Heard>();
    std::optional<std::uint64_t> fresh_at_;  ///< the site's count of events at which the list is still true
    std::optional<std::uint64_t> wanted_;    ///< the step to go to, before the site is asked
    std::optional<std::uint64_t> due_;       ///< the same, while its answer is awaited
    bool is_shown_ = false;
    double seconds_to_wait_ = 0;
};

}  // namespace fieldstone::sandbox

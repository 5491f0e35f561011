#include "web/quality_governor.h"

#include <algorithm>

namespace fieldstone::web {
namespace {

// A phone that saves power shows 30 frames a second whatever is drawn, so that rate must not count as slow.
constexpr double slow_frame_seconds = 1.0 / 26;
constexpr double quick_frame_seconds = 1.0 / 55;

// The median of a window ignores a pause, such as for compiling shaders or in a hidden tab.
constexpr double least_window_seconds = 1;
constexpr std::size_t least_window_frames = 5;

constexpr int quick_windows_before_rising = 3;
constexpr int most_doublings = 6;

}  // namespace

void QualityGovernor::count_frame(double seconds) {
    frames_.push_back(seconds);
    window_seconds_ += seconds;
    if (window_seconds_ >= least_window_seconds && frames_.size() >= least_window_frames) {
        std::ranges::sort(frames_);
        judge(frames_[frames_.size() / 2]);
        frames_.clear();
        window_seconds_ = 0;
    }
}

void QualityGovernor::judge(double median_seconds) {
    quick_windows_ = median_seconds < quick_frame_seconds ? quick_windows_ + 1 : 0;
    if (median_seconds > slow_frame_seconds && index_ > 0) {
        failures_.at(index_) = std::min(failures_.at(index_) + 1, most_doublings);
        --index_;
    } else if (index_ + 1 < ladder.size() && quick_windows_ >= quick_windows_before_rising
                                                                   << failures_.at(index_ + 1)) {
        ++index_;
        quick_windows_ = 0;
    }
}

}  // namespace fieldstone::web

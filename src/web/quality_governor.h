#pragma once

#include <array>
#include <vector>

#include "fieldstone/renderer.h"

namespace fieldstone::web {

/// A quality, and the pixels that are drawn for each CSS pixel, along a side.
struct Rung {
    Quality quality = Quality::fast;
    double density = 1;

    friend bool operator==(const Rung&, const Rung&) = default;
};

/// Chooses the best picture that a device draws in good time, from the times of its frames.
class QualityGovernor {
public:
    /// From the cheapest to the best. A screen that is less dense gets its own density.
    static constexpr std::array<Rung, 8> ladder{{{Quality::fast, 0.5},
                                                 {Quality::fast, 0.7},
                                                 {Quality::fast, 1},
                                                 {Quality::fast, 1.5},
                                                 {Quality::balanced, 1},
                                                 {Quality::balanced, 1.5},
                                                 {Quality::balanced, 2},
                                                 {Quality::high, 2}}};

    explicit QualityGovernor(bool is_software) : index_(is_software ? 1 : 4) {}

    /// Takes the time from one frame to the next.
    void count_frame(double seconds);

    [[nodiscard]] Rung rung() const { return ladder.at(index_); }

private:
    void judge(double median_seconds);

    std::size_t index_;
    std::vector<double> frames_;  ///< since the last judgement
    double window_seconds_ = 0;
    int quick_windows_ = 0;  ///< in a row

    /// How often each rung has been too slow. Each time doubles the wait before it is tried again.
    std::array<int, ladder.size()> failures_{};
};

}  // namespace fieldstone::web

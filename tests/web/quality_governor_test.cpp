#include "web/quality_governor.h"

#include <functional>

#include <gtest/gtest.h>

namespace fieldstone::web {
namespace {

/// Plays for a time on a device whose frames take `cost` seconds, with a screen of 60 Hz. Returns how often the rung
/// has changed.
int play_for(double seconds, QualityGovernor& governor, const std::function<double(Rung)>& cost) {
    int changes = 0;
    while (seconds > 0) {
        const Rung rung = governor.rung();
        const double frame = std::max(cost(rung), 1.0 / 60);
        governor.count_frame(frame);
        changes += governor.rung() != rung ? 1 : 0;
        seconds -= frame;
    }
    return changes;
}

TEST(QualityGovernor, AFastDeviceGetsTheBestAndASlowOneTheCheapest) {
    QualityGovernor governor(/*is_software=*/false);
    play_for(15, governor, [](Rung) { return 0.002; });
    EXPECT_EQ(governor.rung(), QualityGovernor::ladder.back());
    play_for(10, governor, [](Rung) { return 0.1; });
    EXPECT_EQ(governor.rung(), QualityGovernor::ladder.front());
}

TEST(QualityGovernor, ARungThatWasTooSlowIsTriedEverMoreSeldom) {
    const auto cost = [](Rung rung) { return rung.density > 1 ? 0.06 : 0.01; };
    QualityGovernor governor(/*is_software=*/false);
    EXPECT_GE(play_for(300, governor, cost), 2);
    EXPECT_LE(play_for(300, governor, cost), 4);
}

TEST(QualityGovernor, OneLongPauseAndAScreenOfThirtyHertzChangeNothing) {
    QualityGovernor governor(/*is_software=*/false);
    const Rung first = governor.rung();
    governor.count_frame(5);
    EXPECT_EQ(play_for(20, governor, [](Rung) { return 1.0 / 30; }), 0);
    EXPECT_EQ(governor.rung(), first);
}

}  // namespace
}  // namespace fieldstone::web

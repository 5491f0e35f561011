#include <cmath>

#include <gtest/gtest.h>

#include "render/culling/short_depth.h"
#include "support/random.h"

namespace fieldstone::render {
namespace {

TEST(ShortDepth, KeepsTheOrderOfDepthsAndTellsDistancesApart) {
    testing::Random random(1);
    for (int trial = 0; trial < 2000; ++trial) {
        const double end_of_range = random.chance(0.5) ? 0.5 : 1;
        const double to_end = std::exp2(random.real(-13, -1.1));
        const auto at = [&](double share) { return short_depth_of(static_cast<float>(end_of_range - share * to_end)); };
        ASSERT_LE(at(1), at(random.real(0.999, 1))) << trial;
        ASSERT_LT(at(1), at(0.997)) << trial;
    }
    EXPECT_EQ(short_depth_of(0U), 0);
    EXPECT_LT(short_depth_of(0x7fff'ffffU), short_depth_of(0x8000'0000U));
    EXPECT_EQ(short_depth_of(1.0f), UINT16_MAX);
}

}  // namespace
}  // namespace fieldstone::render

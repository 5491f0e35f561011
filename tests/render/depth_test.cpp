#include <cmath>

#include <gtest/gtest.h>

#include "render/culling/depth_grid.h"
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

TEST(DepthGrid, FindsWhatALookAtEachDepthDoes) {
    constexpr glm::ivec2 size(53, 29);
    testing::Random random(2);
    DepthGrid grid;
    grid.reset(size);
    std::generate_n(grid.row(0), size.x * size.y, [&] { return static_cast<ShortDepth>(random.integer(0, 65'535)); });
    for (int trial = 0; trial < 2000; ++trial) {
        const glm::ivec2 low{random.integer(0, size.x - 1), random.integer(0, size.y - 1)};
        const glm::ivec2 high{random.integer(low.x, size.x - 1), random.integer(low.y, size.y - 1)};
        int farthest = 0;
        for (int y = low.y; y <= high.y; ++y) {
            farthest = std::max<int>(farthest, *std::max_element(grid.row(y) + low.x, grid.row(y) + high.x + 1));
        }
        ASSERT_TRUE(grid.reaches(low, high, farthest)) << trial;
        ASSERT_FALSE(grid.reaches(low, high, farthest + 1)) << trial;
    }
}

}  // namespace
}  // namespace fieldstone::render

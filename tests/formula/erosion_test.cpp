#include <cmath>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/land_survey.h"

namespace fieldstone::formula {
namespace {

using testing::LandSurvey;
using testing::Plot;

TEST(Erode, LeavesLevelLandAloneAndDoesNothingWithNoStrength) {
    const auto values =
        LandSurvey("hills = 90 * fbm2(x / 400, z / 400, 3)",
                   {"erode(7 + 0x) - 7", "erode(hills, 0) - hills", "erode(hills, -x^2) - hills", "wear(erode(0z))"})
            .on({.stride = 9});
    EXPECT_THAT(values, ::testing::Each(::testing::Each(0.0)));
}

TEST(Erode, CutsGulliesThatRunDownTheSlope) {
    const Plot plot{.side = 256, .stride = 2};
    for (const auto& [axis, downhill] : {std::pair("x", 1), {"z", plot.side}}) {
        const auto change = LandSurvey(fmt::format("h = {} / 2", axis), {"erode(h, 0.6, 64, 1) - h"}).on(plot)[0];
        const int across = plot.side + 1 - downhill;
        double down_the_slope = 0;
        double along_the_contour = 0;
        for (int i = 0; i + plot.side < std::ssize(change); ++i) {
            down_the_slope += std::abs(change[i + downhill] - change[i]);
            along_the_contour += std::abs(change[i + across] - change[i]);
        }
        EXPECT_GT(along_the_contour, 2.5 * down_the_slope) << axis;
    }
}

TEST(Erode, IsAsDeepAsItIsStrongAndWideAndTellsWhereItWore) {
    const auto values = LandSurvey("h = x / 2; e = erode(h, 0.5, 64, 1)",
                                   {"e - h", "erode(h, 1, 64, 1) - h", "erode(h, 0.5, 128, 1) - h", "wear(e)"})
                            .on({.side = 128, .stride = 5});
    const double deepest = std::ranges::min(values[0]);
    EXPECT_NEAR(deepest, -4, 0.3);
    EXPECT_NEAR(std::ranges::min(values[1]), 2 * deepest, 0.01);
    EXPECT_NEAR(std::ranges::min(values[2]), 2 * deepest, 0.3);
    for (std::size_t i = 0; i < values[0].size(); ++i) {
        ASSERT_EQ(values[3][i] > 0.5, values[0][i] < 0);
    }
}

TEST(Erode, HasNoSeamsAndIsAsFineABillionBlocksAway) {
    const LandSurvey land("h = 90 * perlin2(x / 400, z / 400); e = erode(h)", {"e", "e - erode(h, 0.6, 128, 3)"});
    for (const double far : {0.0, 1e9}) {
        const Plot plot{{far, -far}, 256, 2};
        EXPECT_LT(land.highest_jump(plot), 0.02) << far;
        EXPECT_GT(std::ranges::max(land.on(plot)[1]), 0.2) << "the finest octaves show at " << far;
    }
}

TEST(LandSurvey, FindsASeamOnASlope) {
    EXPECT_NEAR(LandSurvey("h = 5x + if(z < 7.3, 0, 0.5)", {"h"}).highest_jump({}), 0.5, 0.01);
}

TEST(Erode, MeasuresSteepnessWithTheGullies) {
    const auto values =
        LandSurvey("h = 0.3x + 0.4z", {"steepness(erode(h, 0))", "steepness(erode(h))"}).on({.stride = 7});
    EXPECT_THAT(values[0], ::testing::Each(::testing::DoubleNear(0.5, 1e-6)));
    EXPECT_GT(std::ranges::max(values[1]), 0.7);
}

/// Only a height that is taken from another place can vary with y, and so needs bounds of its own.
TEST(Landforms, StayWithinTheirBounds) {
    const LandSurvey land(
        "h = erode(drain(60 * fbm2(x / 200, z / 200, 3) + 20, 0, 16), 4, 32)",
        {"at(h, x + 9y, 0, z)", "at(water_level(h), x + 9y, 0, z)", "at(river_distance(h), x + 9y, 0, z)",
         "at(river_flow(h), x + 9y, 0, z)", "at(wear(h), x + 9y, 0, z)", "at(steepness(h), x + 9y, 0, z)"});
    std::vector<double> xs;
    std::vector<double> zs;
    for (const glm::dvec2 place : Plot{.stride = 7}.places()) {
        xs.push_back(place.x);
        zs.push_back(place.y);
    }
    const Kernels& kernels = kernels_for("auto");
    Evaluator bounded(land.tape(), kernels);
    Evaluator plain(land.tape(), kernels, Skipping::off);
    bounded.bind({xs, zs});
    plain.bind({xs, zs});
    for (int output = 0; output < std::ssize(land.tape().sections); ++output) {
        const Interval bounds = bounded.bounds(output, Interval::between(0, 8));
        for (int y = 0; y <= 8; ++y) {
            const Interval values = kernels.range(plain.evaluate(output, y), row_width);
            EXPECT_LT(values.low, values.high) << output;
            EXPECT_TRUE(bounds.covers(values)) << output;
        }
    }
}

TEST(Landforms, SayWhatIsWrong) {
    for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
             {"erode(x + y)", "erode needs the height of the land, which cannot vary with y"},
             {"erode(x, 9)", "strength"},
             {"erode(x, 1, z)", "must be the same everywhere"},
             {"erode(x, 1, 64, 11)", "octaves"},
             {"drain(x, 0, 2)", "size"},
             {"drain(drain(x))", "drained already"},
             {"drain(x) + drain(2x) + drain(3x) + drain(4x) + drain(5x)", "limited to 4 different uses of drain"},
             {"water_level(x)", "water_level needs a height that was made with drain"},
             {"wear(drain(x))", "wear needs a height that was made with erode"},
             {"river_flow(drain(x) + drain(z))", "uses drain in several ways"}}) {
        const Source source{text};
        EXPECT_THAT([&] { static_cast<void>(Compiler(0).number(source)); },
                    ::testing::ThrowsMessage<FormulaError>(::testing::HasSubstr(message)))
            << text;
    }
}

}  // namespace
}  // namespace fieldstone::formula

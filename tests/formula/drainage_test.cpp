#include <cmath>
#include <numeric>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "formula/drainage/river_network.h"
#include "support/land_survey.h"
#include "support/random.h"
#include "support/rounds.h"

namespace fieldstone::formula {
namespace {

using testing::LandSurvey;
using testing::Plot;

/// The blocks of some land `h` with its water, a column at a time.
class DrainedBlocks {
public:
    DrainedBlocks(const std::string& definitions, const Plot& plot, std::uint64_t seed)
        : plot_(plot),
          values_(
              LandSurvey(definitions, {"h", "water_level(h)", "river_flow(h)", "river_distance(h)"}, seed).on(plot)) {}

    [[nodiscard]] int columns() const { return plot_.side * plot_.side; }
    [[nodiscard]] double ground(int column) const { return std::ceil(values_[0][column] - 0.5); }
    [[nodiscard]] double water(int column) const { return std::ceil(values_[1][column] - 0.5); }
    [[nodiscard]] double flow(int column) const { return values_[2][column]; }
    [[nodiscard]] double distance(int column) const { return values_[3][column]; }
    [[nodiscard]] bool is_wet(int column) const { return water(column) > ground(column); }

    /// Whether a column is clear of the banks, in water that has the catchment to flow: nine cells of 32 blocks.
    [[nodiscard]] bool is_in_river(int column) const {
        bool is_clear = is_wet(column);
        plot_.for_each_beside(column, [&](int other) { is_clear = is_clear && is_wet(other); });
        return is_clear && flow(column) > 9 * 32 * 32 * 1e-6;
    }

    /// For each column, the next on a way to the sea that stays in water and never rises; -1 if there is none.
    [[nodiscard]] std::vector<int> ways_to_sea(int in_the_sea) const {
        std::vector next(columns(), -1);
        next[in_the_sea] = in_the_sea;
        std::vector reached{in_the_sea};
        for (std::size_t i = 0; i < reached.size(); ++i) {
            const int from = reached[i];
            plot_.for_each_beside(from, [&](int other) {
                if (next[other] < 0 && is_wet(other) && water(other) >= water(from)) {
                    next[other] = from;
                    reached.push_back(other);
                }
            });
        }
        return next;
    }

    /// The most by which any water stands above the ground or the water beside it.
    [[nodiscard]] double highest_wall() const {
        double wall = 0;
        for (int column = 0; column < columns(); ++column) {
            plot_.for_each_beside(column, [&](int other) {
                wall = std::max(wall, is_wet(column) ? water(column) - std::max(ground(other), water(other)) : 0);
            });
        }
        return wall;
    }

private:
    Plot plot_;
    std::vector<LandSurvey::Values> values_;
};

const std::string drained_island =
    "h = erode(drain(70 - hypot(x, z) / 5 + 20 * fbm2(x / 150, z / 150, 3), 0, 32, 1, 0.5, 3), 0.5, 32)";
const std::string drained_hills = "h = erode(drain(40 * fbm2(x / 400, z / 400, 3) + 15, 0, 32), 0.2, 32)";

TEST(Drain, RiversRunDownToTheSeaAndGrow) {
    for (int seed = 0; seed < testing::rounds(5); ++seed) {
        const DrainedBlocks land(drained_island, {{-480, -480}, 960}, seed);
        const std::vector<int> next = land.ways_to_sea(0);
        testing::Random random(seed);
        double growth = 0;
        constexpr int rivers = 200;
        for (int followed = 0; followed < rivers;) {
            int column = random.integer(0, land.columns() - 1);
            if (!land.is_in_river(column) || land.water(column) < 3) {
                continue;
            }
            const double first_flow = land.flow(column);
            ASSERT_GE(next[column], 0) << "seed " << seed << ", column " << column;
            while (land.water(next[column]) > 0) {
                column = next[column];
            }
            growth += land.flow(column) / first_flow / rivers;
            ++followed;
        }
        EXPECT_GT(growth, 1.3) << "seed " << seed;
    }
}

/// A stream that falls goes down in steps of one block.
TEST(Drain, HasNoSeamsAndNoWallsOfWaterAlsoABillionBlocksAway) {
    for (const double corner : {1500.0, 1e9 + 700}) {
        const Plot plot{{corner, -corner}, 32 * testing::rounds(30)};
        EXPECT_LT(LandSurvey(drained_hills, {"h"}, 3).highest_jump(plot), 0.02) << corner;
        EXPECT_LE(DrainedBlocks(drained_hills, plot, 3).highest_wall(), 1) << corner;
    }
}

/// Both regions have deep valleys, and no sea in common.
TEST(Drain, LeavesNoCliffAtTheBorderOfTwoRegions) {
    const Plot plot{{-32460, 20212}, 96, 64};
    const auto heights = LandSurvey("h = drain(900 + 800 * fbm2(x / 8000, z / 8000, 4))", {"h"}, 0).on(plot)[0];
    for (int column = 0; column < std::ssize(heights); ++column) {
        plot.for_each_beside(column, [&](int other) { ASSERT_LT(heights[other] - heights[column], 3 * plot.stride); });
    }
}

TEST(Drain, FloodsNoPlainAndFillsInNoDeepLake) {
    const Plot plot{{-256, -256}, 128, 4};
    const auto plain = LandSurvey("h = drain(50 + 0x, 0, 32)", {"water_level(h)"}).on(plot)[0];
    EXPECT_GT(std::ranges::count(plain, 0.0), 0.85 * static_cast<double>(plain.size()));
    const auto lake =
        LandSurvey("h = drain(200 - abs(hypot(x, z) - 600) / 3, -9, 32, 0)", {"water_level(h) - h"}).on(plot)[0];
    EXPECT_GT(std::ranges::min(lake), 60);
}

TEST(Drain, FillsAHollowToItsOutlet) {
    // The rim of the crater is lowest in the west, at 30.
    const std::string crater = "r = hypot(x, z); h = drain(40 + x / 20 - abs(r - 200) / 6, 0, 16, 0)";
    const DrainedBlocks land(crater, {{-64, -64}, 128}, 1);
    for (int column = 0; column < land.columns(); ++column) {
        ASSERT_TRUE(land.is_wet(column));
        ASSERT_EQ(land.water(column), land.water(0));
        ASSERT_EQ(land.distance(column), 0);
    }
    EXPECT_NEAR(land.water(0), 29.5, 1.5);
}

TEST(Drain, HasTheSeaAtItsLevelAndNoRiversWithoutRain) {
    const auto values =
        LandSurvey("h = drain(x / 9, 50, 32, 1, 0.5, 0)", {"water_level(h)", "river_flow(h)"}).on({{600, 0}, 64, 3});
    EXPECT_THAT(values[0], ::testing::Each(50.0));
    EXPECT_THAT(values[1], ::testing::Each(0.0));
}

TEST(Drain, GivesTheSameBitsInAnyOrderOnEveryTargetAndWithNoCache) {
    const std::vector<std::string> outputs{"h", "water_level(h)", "river_flow(h)", "river_distance(h)", "wear(h)"};
    const std::vector<glm::dvec2> places = Plot{{1950, 1950}, 32, 4.7}.places();
    const auto expected = LandSurvey(drained_hills, outputs).at(places);

    std::vector<std::size_t> order(places.size());
    std::iota(order.begin(), order.end(), 0);
    testing::Random random(1);
    for (const std::string& target : simd_targets()) {
        const LandSurvey land(drained_hills, outputs);
        const bool has_cache = target != simd_targets().front();
        land.tape().drainages[0].network->limit_cache(has_cache ? RiverNetwork::usual_cache_bytes : 0);
        std::vector<glm::dvec2> shuffled;
        for (int i = 0; i < std::ssize(order); ++i) {
            std::swap(order[i], order[random.integer(i, static_cast<int>(order.size()) - 1)]);
            shuffled.push_back(places[order[i]]);
        }
        const auto values = land.at(shuffled, target);
        for (std::size_t i = 0; i < order.size() * outputs.size(); ++i) {
            ASSERT_EQ(values[i / order.size()][i % order.size()], expected[i / order.size()][order[i % order.size()]])
                << target;
        }
        EXPECT_EQ(land.tape().drainages[0].network->cache_bytes() > 0, has_cache);
    }
}

TEST(Drain, IsTheSameLandAtAnyScaleAndWithZUp) {
    const Plot plot{.side = 64, .stride = 5};
    const auto usual = LandSurvey("h = erode(drain(x / 16 + z / 32 + 64, 0, 32))", {"h", "water_level(h)"}).on(plot);
    const auto other = LandSurvey("h = erode(drain(x / 16 - y / 32 + 16, 0, 8))", {"4h", "4 * water_level(h)"}, 1,
                                  {.scale = 4, .is_z_up = true})
                           .on(plot);
    EXPECT_EQ(usual, other);
    EXPECT_GT(std::ranges::max(usual[1]), 1);
}

TEST(Drain, SurvivesHeightsThatAreNotFinite) {
    const auto values = LandSurvey("h = erode(drain(if(x > 200, 1 / 0, x > 100, 1e300, sqrt(z)), 0, 16))",
                                   {"water_level(h)", "river_distance(h)", "wear(h)"})
                            .on({{-100, -100}, 64, 7});
    for (const LandSurvey::Values& part : values) {
        EXPECT_TRUE(std::ranges::all_of(part, [](double value) { return std::isfinite(value); }));
    }
}

}  // namespace
}  // namespace fieldstone::formula

#include <algorithm>
#include <numeric>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "formula/compile/compiler.h"
#include "formula/evaluate/evaluator.h"
#include "support/random.h"

namespace fieldstone::formula {
namespace {

std::vector<std::uint16_t> random_shades(testing::Random& random, int count) {
    std::vector<std::uint16_t> shades(count);
    std::ranges::generate(shades, [&] { return static_cast<std::uint16_t>(random.integer(0, 65'535)); });
    return shades;
}

TEST(Picture, CentresGivePixelsAndEdgesCarryOn) {
    const double endless = std::numeric_limits<double>::infinity();
    const Picture picture(3, {1, 2, 40'000, 65'535, 0, 77});
    EXPECT_EQ(picture.at(0.5, 0.5), 1 / 65'535.0);
    EXPECT_EQ(picture.at(2.5, 0.5), 40'000 / 65'535.0);
    EXPECT_EQ(picture.at(0.5, 1.5), 1);
    EXPECT_EQ(picture.at(-1e300, 1e9), 1);
    EXPECT_EQ(picture.at(endless, endless), 77 / 65'535.0);
    EXPECT_EQ(picture.at(std::nan(""), -endless), 1 / 65'535.0);
}

TEST(Picture, RampsStayStraightAndBendsHaveNoCrease) {
    const Picture ramp(4, {0, 100, 200, 300, 1000, 1100, 1200, 1300});
    EXPECT_NEAR(ramp.at(0.75, 1) * 65'535, 525, 1e-9);
    EXPECT_NEAR(ramp.at(2.25, 0.75) * 65'535, 425, 1e-9);
    const Picture bend(4, {0, 10'000, 50'000, 60'000});
    EXPECT_NEAR((bend.at(1.5, 0) - bend.at(1.4999, 0)) / (bend.at(1.5001, 0) - bend.at(1.5, 0)), 1, 0.01);
}

TEST(Picture, BoundsHoldEverySample) {
    testing::Random random(1);
    for (int trial = 0; trial < 2000; ++trial) {
        const int width = random.integer(1, 70);
        const std::vector<std::uint16_t> shades = random_shades(random, width * random.integer(1, 70));
        std::vector<float> heights(shades.size());
        std::ranges::transform(shades, heights.begin(), [](float shade) { return shade / 7 - 4000; });
        const Picture picture = trial % 2 == 0 ? Picture(width, shades) : Picture(width, heights, {0.7, 1.9});
        const auto range = [&] {
            const double low = random.real(-5, 70);
            return Interval::between(low, low + random.pick(std::array{0.0, 0.7, 6.0, 50.0}));
        };
        const Interval x = range();
        const Interval z = range();
        const Interval bounds = picture.bounds(x, z);
        for (int sample = 0; sample < 20; ++sample) {
            const double value =
                picture.at(std::lerp(x.low, x.high, random.real(0, 1)), std::lerp(z.low, z.high, random.real(0, 1)));
            ASSERT_TRUE(bounds.low <= value && value <= bounds.high) << trial;
        }
    }
}

TEST(Picture, BoundsReachLittleBeyondTheirRange) {
    std::vector<std::uint16_t> shades(4096);
    std::iota(shades.begin(), shades.end(), 0);
    const Interval bounds = Picture(4096, shades).bounds(Interval::between(1000, 1100), {});
    EXPECT_GE(bounds.low * 65'535, 975);
    EXPECT_LE(bounds.high * 65'535, 1125);
}

void expect_plain_samples(const Tape& tape, const std::string& target,
                          const std::function<double(double, double, double)>& plain) {
    const bool is_grid = tape.layout == Layout::grid;
    std::vector<double> xs;
    std::vector<double> zs;
    for (int i = 0; i < (is_grid ? row_width : 3 * row_width); ++i) {
        xs.push_back(i % 37 - 3.5);
        zs.push_back(i % 11 - 0.5);
    }
    Evaluator evaluator(tape, kernels_for(target));
    evaluator.bind({xs, zs});
    const Interval bounds = evaluator.bounds(0, Interval::between(-2.5, 9.5));
    for (const double y : {-2.5, 3.5, 9.5}) {
        const Rows values = evaluator.evaluate(0, y);
        for (int cell = 0; cell < evaluator.rows() * row_width; ++cell) {
            const double value = values.row(cell / row_width)[cell % row_width];
            ASSERT_EQ(value, plain(xs[is_grid ? cell % row_width : cell], y, zs[is_grid ? cell / row_width : cell]));
            ASSERT_TRUE(bounds.low <= value && value <= bounds.high);
        }
    }
}

TEST(Picture, EveryLayoutAndTargetGivesThePlainSamples) {
    testing::Random random(2);
    const auto picture = std::make_shared<const Picture>(13, random_shades(random, 13 * 9));
    const std::array<std::string, 6> arguments{"x / 3", "z * 0.7", "y", "2.25", "x + y - z", "sqrt(x)"};
    for (std::size_t pair = 0; pair < arguments.size() * arguments.size(); ++pair) {
        const std::size_t first = pair % arguments.size();
        const std::size_t second = pair / arguments.size();
        const std::string text = fmt::format("image('a', {}, {})", arguments[first], arguments[second]);
        SCOPED_TRACE(text);
        Compiler compiler(0);
        compiler.define_pictures([&](std::string_view, PictureUse) { return PictureRef(picture); });
        const NodeId node = compiler.number({text});
        for (const Layout layout : {Layout::grid, Layout::scattered, Layout::points}) {
            for (const std::string& target : simd_targets()) {
                expect_plain_samples(compile_tape(compiler.graph(), {&node, 1}, layout), target,
                                     [&](double x, double y, double z) {
                                         const std::array values{x / 3, z * 0.7, y, 2.25, x + y - z, std::sqrt(x)};
                                         return picture->at(values[first], values[second]);
                                     });
            }
        }
    }
}

}  // namespace
}  // namespace fieldstone::formula

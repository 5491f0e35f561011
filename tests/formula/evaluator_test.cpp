#include "formula/evaluate/evaluator.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "formula/compile/compiler.h"
#include "support/random_formula.h"
#include "support/rounds.h"
#include "support/tree_walker.h"

namespace fieldstone::formula {
namespace {

constexpr std::uint64_t seed = 11;
constexpr int condition_output = 1;

bool are_same(double a, double b) {
    return a == b || (std::isnan(a) && std::isnan(b));
}

bool contains(Interval range, double value) {
    return std::isnan(value) ? range.maybe_nan : range.low <= value && value <= range.high;
}

/// Some columns near a random place, in either layout.
struct RandomColumns {
    RandomColumns(testing::Random& random, Layout columns_layout)
        : layout(columns_layout), rows(random.pick(std::array{1, 5, 32})) {
        const double reach = random.pick(std::array{20.0, 300.0, 1e9});
        const double stride = random.pick(std::array{1.0, 1.0, 8.0});
        const auto start = [&] { return std::floor(random.real(-reach, reach)) + 0.5; };
        const glm::dvec3 corner(start(), start(), start());
        y = corner.y;
        for (int i = 0; i < (layout == Layout::grid ? row_width : rows * row_width); ++i) {
            xs.push_back(corner.x + stride * (layout == Layout::grid ? i : random.integer(0, 40)));
            zs.push_back(corner.z + stride * (layout == Layout::grid ? i : random.integer(0, 40)));
        }
        zs.resize(layout == Layout::grid ? rows : zs.size());
    }

    [[nodiscard]] glm::dvec3 point(int row, int i, double at_y) const {
        const int cell = row * row_width + i;
        return layout == Layout::grid ? glm::dvec3(xs[i], at_y, zs[row]) : glm::dvec3(xs[cell], at_y, zs[cell]);
    }

    Layout layout;
    int rows;
    double y = 0;
    std::vector<double> xs;
    std::vector<double> zs;
};

void expect_equal_at(const RandomColumns& place, Evaluator& evaluator, int output, const testing::TreeWalker& walker,
                     testing::Random& random) {
    const Interval range = evaluator.bounds(output, Interval::between(place.y, place.y + 31));
    if (random.chance(0.5)) {
        evaluator.confine(output, Interval::between(place.y + random.pick(std::array{0, 9, 30}), place.y + 31), {});
    }
    for (const int height : {31, 30, 9, 0, 17}) {
        const Mask mask = evaluator.test(output, place.y + height);
        const Rows values = evaluator.evaluate(output, place.y + height);
        for (int cell = 0; cell < layer_cells && output == condition_output; ++cell) {
            const int row = cell / row_width;
            ASSERT_EQ(mask[row] >> cell % row_width & 1U, row < place.rows ? values.row(row)[cell % row_width] : 0);
        }
        for (int sample = 0; sample < 4; ++sample) {
            const int row = random.integer(0, place.rows - 1);
            const int i = random.integer(0, row_width - 1);
            const double expected = walker.value_at(place.point(row, i, place.y + height));
            ASSERT_PRED2(are_same, values.row(row)[i], expected);
            ASSERT_PRED2(contains, range, expected) << range.low << " to " << range.high;
        }
    }
}

class OnEveryTarget : public ::testing::TestWithParam<std::string> {};

TEST_P(OnEveryTarget, TheTapeEqualsATreeWalkAndStaysWithinItsBounds) {
    for (int trial = 0; trial < testing::rounds(1500) && !HasFailure(); ++trial) {
        testing::Random random(trial);
        const std::string shared = testing::random_number_formula(random, random.integer(1, 4));
        const std::array texts{shared, fmt::format("{} < {} or {}", shared, testing::random_number_formula(random, 2),
                                                   testing::random_condition(random, 3))};
        Compiler compiler(seed);
        const std::array outputs{compiler.number({.text = texts[0], .version = 1}),
                                 compiler.condition({.text = texts[1], .version = 1})};
        const Layout layout = random.chance(0.7) ? Layout::grid : Layout::scattered;
        const Tape tape = compile_tape(compiler.graph(), outputs, layout);
        Evaluator evaluator(tape, kernels_for(GetParam()));
        for (int binding = 0; binding < 2; ++binding) {
            const RandomColumns place(random, layout);
            evaluator.bind({place.xs, place.zs});
            for (const int output : {1, 0}) {
                SCOPED_TRACE(fmt::format("trial {}: {}", trial, texts[output]));
                expect_equal_at(place, evaluator, output, testing::TreeWalker(texts[output], seed), random);
            }
        }
    }
}

TEST_P(OnEveryTarget, NoiseStaysWithinTheBoundsFromItsPlanesAndThoseAreNarrow) {
    const Kernels& kernels = kernels_for(GetParam());
    std::vector<double> layer(layer_cells);
    double widths = 0;
    constexpr int trials = 400;
    for (int trial = 0; trial < trials && !HasFailure(); ++trial) {
        testing::Random random(trial);
        RandomColumns place(random, Layout::grid);
        const double wavelength = random.pick(std::array{-70.0, 3.0, 47.3, 900.0});
        place.zs.resize(row_width, place.zs.back());
        for (std::vector<double>* const axis : {&place.xs, &place.zs}) {
            std::ranges::for_each(*axis, [&](double& coordinate) { coordinate /= wavelength; });
        }
        const Noise noise{.seed = static_cast<std::uint32_t>(trial),
                          .dimensions = 3,
                          .octaves = static_cast<std::uint8_t>(random.integer(1, 4))};
        std::vector<OctaveCache> caches(noise.octaves);
        const auto ys = Interval::between(place.y / 50, (place.y + random.pick(std::array{0, 7, 60})) / 50);
        const NoiseColumns columns{{place.xs.data()}, {place.zs.data()}, place.rows, true};
        const Interval bounds = kernels.separable_bounds3(noise, columns, ys, caches.data());
        widths += bounds.high - bounds.low;
        for (const double y : {ys.low, random.real(ys.low, ys.high), ys.high}) {
            kernels.separable_noise3(Op::fbm, noise, columns, y, caches.data(), layer.data());
            EXPECT_TRUE(bounds.covers(kernels.range({layer.data(), row_width}, place.rows))) << "trial " << trial;
        }
    }
    EXPECT_LT(widths / trials, 2.4);  // by the amplitudes alone the width is 3.1
}

INSTANTIATE_TEST_SUITE_P(Evaluator, OnEveryTarget, ::testing::ValuesIn(simd_targets()),
                         [](const auto& target) { return target.param; });

Tape grid_tape(std::string_view text) {
    Compiler compiler(seed);
    const std::array outputs{compiler.solid({text})};
    return compile_tape(compiler.graph(), outputs, Layout::grid);
}

TEST(Tape, HoistsWhatDoesNotVaryWithHeight) {
    const Tape tape = grid_tape("y < sin(x) * 9 + fbm2(x / 40, z / 40, 4)");
    EXPECT_EQ(tape.sections[0].end - tape.sections[0].begin, 2);  // y, and the comparison
    EXPECT_FALSE(std::ranges::find(tape.instructions, Op::sin, &Instruction::op)->is_layer);
}

TEST(Tape, SeparatesNoiseOnlyWhereEachArgumentFollowsItsAxis) {
    const auto is_separated = [](std::string_view text) {
        return std::ranges::any_of(grid_tape(text).instructions, &Instruction::is_separable);
    };
    EXPECT_TRUE(is_separated("perlin3(x / 9 + 1, sin(y), -z)"));
    EXPECT_FALSE(is_separated("perlin3(x + y, y, z)"));
}

TEST(Tape, KeepsTheNoisesPlanesWhereOnlyItsMiddleArgumentVariesWithHeight) {
    const auto has_planes = [](std::string_view text) {
        return std::ranges::any_of(grid_tape(text).instructions, &Instruction::has_planes);
    };
    EXPECT_TRUE(has_planes("perlin3(x + perlin2(x, z), y / 9, z - x)"));
    EXPECT_FALSE(has_planes("perlin3(x, y + x, z)"));
    EXPECT_FALSE(has_planes("perlin3(x, y, z + y)"));
}

TEST(Tape, ALongFormulaReusesItsRegisters) {
    std::string text = "x * y * z";
    for (int i = 0; i < 2000; ++i) {
        text += " * y";
    }
    EXPECT_LT(grid_tape(text).register_offsets.back(), 6 * layer_cells);
}

}  // namespace
}  // namespace fieldstone::formula

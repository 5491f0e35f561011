#include "formula/evaluate/volume_evaluator.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "formula/compile/compiler.h"
#include "formula/evaluate/column_evaluator.h"
#include "support/random_formula.h"
#include "support/rounds.h"

namespace fieldstone::formula {
namespace {

/// Random formulas seldom have a surface near the origin, or noise that bounds can settle. These patterns have both.
std::string random_volume_condition(testing::Random& random) {
    constexpr std::array patterns{
        "{0} < {1} or {2}",
        "{2} and not {3}",
        "y + 3 * sin({0}) < 20 * fbm3(x / 44, y / 23, z / 44, 2) and ({2} or y > 0)",
        "perlin3(x / 97, y / 59, z / 97)^2 + perlin3(x / 31, -y / 17, z / 31, 1)^2 < 0.02 and {2}",
        "fbm3((x + 9 * sin(z / 7)) / 40, min(y, 9) / 30, (z + x) / 50, 3) > 0.1 or {2} and y < 3",
        "fbm3(x / 20, y / 24, z / 20, 4) > 0.2 or {2} and y < 0",
        "sin((x + y + z) / 9) + smoothstep(-9, 9, x * y / (abs(z) + 5)) < if(x + y < z, cos(y / 5), -0.3) or {2}",
        "floor(sqrt(x^2 + y^2 + z^2) / 9) == 3 or max({0}, y * z) <= x"};
    const std::array numbers{testing::random_number_formula(random, 2, false),
                             testing::random_number_formula(random, 2, false)};
    const std::array conditions{testing::random_condition(random, 2, false),
                                testing::random_condition(random, 2, false)};
    return fmt::format(fmt::runtime(random.pick(patterns)), numbers[0], numbers[1], conditions[0], conditions[1]);
}

std::array<double, row_width> random_run(testing::Random& random, double reach) {
    std::array<double, row_width> coordinates{};
    std::iota(coordinates.begin(), coordinates.end(), std::floor(random.real(-reach, reach)) - 15.5);
    if (random.chance(0.2)) {  // as where a periodic world wraps around
        std::rotate(coordinates.begin(), coordinates.begin() + random.integer(1, row_width - 1), coordinates.end());
    }
    return coordinates;
}

VolumeMask random_cells(testing::Random& random) {
    const double density = random.pick(std::array{1.0, 1.0, 0.02});
    VolumeMask cells{};
    for (std::uint32_t& row : cells) {
        row = !random.chance(density) ? 0 : density == 1 ? ~0U : 1U << random.integer(0, row_width - 1);
    }
    return cells;
}

VolumeMask kept_by_layers(Evaluator& evaluator, const LayerHeights& ys, VolumeMask cells) {
    for (int layer = 0; layer < row_width; ++layer) {
        const Mask holds = evaluator.test(0, ys[layer]);
        for (int row = 0; row < row_width; ++row) {
            cells[layer * row_width + row] &= holds[row];
        }
    }
    return cells;
}

class VolumesOnEveryTarget : public ::testing::TestWithParam<std::string> {};

TEST_P(VolumesOnEveryTarget, KeepTheCellsThatEvaluatingEveryLayerKeeps) {
    const int trials = testing::rounds(GetParam() == simd_targets().front() ? 700 : 100);
    int mixed_volumes = 0;
    for (int trial = 0; trial < trials && !HasFailure(); ++trial) {
        testing::Random random(trial);
        const std::string text = random_volume_condition(random);
        Compiler compiler(trial);
        const std::array outputs{compiler.condition({.text = text, .version = 1})};
        const Tape tape = compile_tape(compiler.graph(), outputs, Layout::grid);
        Evaluator columns(tape, kernels_for(GetParam()));
        Evaluator thorough(tape, kernels_for("auto"), Skipping::off);
        VolumeEvaluator volumes(columns);
        const double reach = random.pick(std::array{20.0, 20.0, 300.0, 1e9});
        for (int round = 0; round < 4 && columns.can_test_volumes(0); ++round) {
            if (round % 2 == 0) {
                const std::array places{random_run(random, reach), random_run(random, reach)};
                columns.bind({places[0], places[1]});
                thorough.bind({places[0], places[1]});
            }
            const LayerHeights ys = random_run(random, round == 3 ? reach : 20);
            const VolumeMask asked = random_cells(random);
            VolumeMask kept = asked;
            const bool may_hold = volumes.choose(0, ys, 0);
            volumes.test(kept);
            EXPECT_TRUE(may_hold || kept == VolumeMask{});
            EXPECT_TRUE(kept == kept_by_layers(thorough, ys, asked)) << "trial " << trial << ": " << text;
            mixed_volumes += kept != asked && kept != VolumeMask{} ? 1 : 0;
        }
    }
    EXPECT_GT(mixed_volumes, trials / 2);
}

TEST_P(VolumesOnEveryTarget, HoldInScatteredColumnsWhereEvaluatingEveryLayerDoes) {
    const int trials = testing::rounds(GetParam() == simd_targets().front() ? 300 : 40);
    int mixed_volumes = 0;
    for (int trial = 0; trial < trials && !HasFailure(); ++trial) {
        testing::Random random(trial);
        const std::string text = random_volume_condition(random);
        Compiler compiler(trial);
        const std::array outputs{compiler.condition({.text = text, .version = 1})};
        const Tape tape = compile_tape(compiler.graph(), outputs, Layout::scattered);
        Evaluator evaluator(tape, kernels_for(GetParam()));
        Evaluator thorough(tape, kernels_for("auto"), Skipping::off);
        if (!evaluator.can_test_volumes(0)) {
            continue;
        }
        const int rows = random.integer(1, 3);
        std::vector<double> xs(rows * row_width);
        std::vector<double> zs(xs.size());
        std::ranges::generate(xs, [&] { return random.integer(-40, 40) + 0.5; });
        std::ranges::generate(zs, [&] { return random.integer(-40, 40) + 0.5; });
        evaluator.bind({xs, zs});
        thorough.bind({xs, zs});

        Mask chosen{};
        std::generate_n(chosen.begin(), rows, [&] { return random.pick(std::array{~0U, 0x80f01235U, 1U << 9}); });
        VolumeMask asked;
        for (int cell = 0; cell < layer_cells; ++cell) {
            asked[cell] = chosen[cell % row_width];
        }
        const LayerHeights ys = random_run(random, 20);
        const VolumeMask expected = kept_by_layers(thorough, ys, asked);
        EXPECT_TRUE(ColumnEvaluator(evaluator).test(0, ys, chosen) == expected) << "trial " << trial << ": " << text;
        const Mask possible = possible_columns(evaluator, 0);
        for (int cell = 0; cell < layer_cells; ++cell) {
            ASSERT_EQ(expected[cell] & ~possible[cell % row_width], 0) << "trial " << trial << ": " << text;
        }
        mixed_volumes += expected != asked && expected != VolumeMask{} ? 1 : 0;
    }
    EXPECT_GT(mixed_volumes, trials / 5);
}

TEST(ColumnEvaluator, RulesOutTheColumnsThatFailAPartOfAnAndAtEveryHeight) {
    const auto possible = [](std::string_view text) {
        Compiler compiler(1);
        const std::array outputs{compiler.condition({text})};
        const Tape tape = compile_tape(compiler.graph(), outputs, Layout::scattered);
        Evaluator evaluator(tape, kernels_for("auto"));
        std::array<double, row_width> coordinates{};
        std::iota(coordinates.begin(), coordinates.end(), 0.5);
        evaluator.bind({coordinates, coordinates});
        return possible_columns(evaluator, 0)[0];
    };
    EXPECT_EQ(possible("x > 4 and y < x and z < 12"), 0xff0U);
    EXPECT_EQ(possible("x < 4"), 0xfU);
    EXPECT_EQ(possible("x > 4 or y < x"), ~0U);
}

INSTANTIATE_TEST_SUITE_P(VolumeEvaluator, VolumesOnEveryTarget, ::testing::ValuesIn(simd_targets()),
                         [](const auto& target) { return target.param; });

TEST(VolumeEvaluator, LeavesToLayersWhatTilesWouldComputeTooOftenOrCannotBound) {
    const auto suits_tiles = [](std::string_view text) {
        Compiler compiler(1);
        const std::array outputs{compiler.condition({text})};
        return compile_tape(compiler.graph(), outputs, Layout::grid).sections[0].suits_tiles;
    };
    EXPECT_TRUE(suits_tiles("sin(x) * cos(y) + exp(y) * cos(z) < perlin3(x, y, z)"));
    EXPECT_FALSE(suits_tiles("sin(x * y) < z"));
    EXPECT_FALSE(suits_tiles("exp(x + y + z) < 2"));
    EXPECT_FALSE(suits_tiles("lattice(x * y * z, 4) < 2"));
}

}  // namespace
}  // namespace fieldstone::formula

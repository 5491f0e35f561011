#include <cmath>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "formula/compile/compiler.h"
#include "formula/evaluate/evaluator.h"
#include "support/random.h"

namespace fieldstone::formula {
namespace {

/// A formula of y alone.
class Curve {
public:
    explicit Curve(const std::string& formula)
        : tape_(tape_of(formula)), evaluator_(tape_, kernels_for(simd_targets().front())) {
        evaluator_.bind({zeros_, std::span(zeros_).first(1)});
    }

    double operator()(double y) {
        static_cast<void>(bounds(y, y));
        return evaluator_.evaluate(0, y).row(0)[0];
    }

    [[nodiscard]] Interval bounds(double low, double high) {
        return evaluator_.bounds(0, Interval::between(low, high));
    }

private:
    static Tape tape_of(const std::string& formula) {
        Compiler compiler(0);
        const std::array outputs{compiler.number({formula})};
        return compile_tape(compiler.graph(), outputs, Layout::grid);
    }

    std::array<double, row_width> zeros_{};
    Tape tape_;
    Evaluator evaluator_;
};

std::string fault_of_number(std::string_view text) {
    try {
        static_cast<void>(Compiler(0).number({text}));
    } catch (const FormulaError& error) {
        return fmt::format("{}: {}", error.offset, error.what());
    }
    return "no fault";
}

struct RandomSpline {
    explicit RandomSpline(int seed) {
        testing::Random random(seed);
        for (int count = random.integer(2, 7); count > 0; --count) {
            places.push_back((places.empty() ? -5 : places.back()) + random.real(0.2, 4));
            values.push_back(random.integer(-6, 6) * 1.1);
            formula += fmt::format(", {}, {}", places.back(), values.back());
        }
        formula += ')';
    }

    std::vector<double> places;
    std::vector<double> values;
    std::string formula = "spline(y";
};

/// Checks that a curve goes one way from one place to another, and that its bounds there are exact.
void expect_monotone_with_exact_bounds(Curve& curve, double from, double to) {
    const double direction = curve(to) >= curve(from) ? 1 : -1;
    for (int i = 0; i < 16; ++i) {
        const double low = std::lerp(from, to, i / 16.0);
        const double high = std::lerp(from, to, (i + 1) / 16.0);
        const double rise = (curve(high) - curve(low)) * direction;
        EXPECT_GE(rise, -1e-12);
        const Interval bounds = curve.bounds(low, high);
        EXPECT_NEAR(bounds.high - bounds.low, rise, 1e-6);
    }
}

TEST(Spline, PassesSmoothlyThroughItsPointsWithoutOvershootAndHasExactBounds) {
    for (int trial = 0; trial < 60 && !HasFailure(); ++trial) {
        const RandomSpline spline(trial);
        SCOPED_TRACE(spline.formula);
        Curve curve(spline.formula);
        EXPECT_EQ(curve(-1e9), spline.values.front());
        EXPECT_EQ(curve(1e9), spline.values.back());
        for (std::size_t i = 0; i < spline.places.size(); ++i) {
            const double place = spline.places[i];
            EXPECT_EQ(curve(place), spline.values[i]);
            EXPECT_NEAR((curve(place + 1e-6) - curve(place)) * 1e6, (curve(place) - curve(place - 1e-6)) * 1e6, 0.01);
            if (i > 0) {
                expect_monotone_with_exact_bounds(curve, spline.places[i - 1], place);
            }
        }
    }
}

TEST(Spline, FollowsALineAndTakesFormulasAsValues) {
    EXPECT_NEAR(Curve("spline(y, 0, 0, 1, 2, 3, 6, 7, 14)")(1.7), 3.4, 1e-12);
    Curve varying("spline(1.5, 0, 0, 1, y, 2, 2y, 3, 9)");
    for (const double y : {-3.0, 0.0, 1.0, 4.0, 20.0}) {
        EXPECT_EQ(varying(y), Curve(fmt::format("spline(y, 0, 0, 1, {}, 2, {}, 3, 9)", y, 2 * y))(1.5));
    }
    EXPECT_TRUE(Interval::between(1, 8).covers(varying.bounds(1, 4)));
    EXPECT_EQ(Curve("spline(sqrt(y), 0, 3, 1, 4)")(-1), 3);
}

TEST(Spline, NamesThePointThatIsWrong) {
    using ::testing::StartsWith;
    EXPECT_THAT(fault_of_number("spline(x, 0, 1, 2, 3, 4)"), StartsWith("22: this point of spline has no value"));
    EXPECT_EQ(fault_of_number("spline(x, 2, 1, 2, 3)"),
              "16: the places t0, t1, ... of spline must rise, but 2 follows 2");
    EXPECT_THAT(fault_of_number("spline(x, 0, 1, z, 3)"), ::testing::HasSubstr("must be the same everywhere"));
    EXPECT_THAT(fault_of_number("spline(x, 0, 1, 1 / 0, 3)"), ::testing::HasSubstr("must be finite numbers, not inf"));
    EXPECT_THAT(fault_of_number("spline(x, 0, 1)"), StartsWith("0: spline cannot take 3 arguments"));
    EXPECT_THAT(fault_of_number("splin(x, 0, 1, 2, 3)"), ::testing::HasSubstr("did you mean 'spline'"));
}

TEST(Terrace, IsLevelAtEachStepAndRisesBetween) {
    Curve usual("terrace(y, 8)");
    for (const double level : {-16.0, 0.0, 24.0}) {
        EXPECT_EQ(usual(level - 1.9), level);
        EXPECT_EQ(usual(level + 1.9), level);
        EXPECT_EQ(usual(level + 4), level + 4);
    }
    EXPECT_EQ(Curve("terrace(y, 0)")(1.3), 1.3);
}

TEST(Terrace, NeverFallsAndIsBoundedWithinAStep) {
    for (const double sharpness : {-1.0, 0.2, 0.5, 0.9, 1.0, 7.0}) {
        Curve curve(fmt::format("terrace(y, 8, {})", sharpness));
        for (int i = -40; i < 40; ++i) {
            const double y = i * 0.3;
            const Interval bounds = curve.bounds(y, y + 0.3);
            EXPECT_LE(curve(y), curve(y + 0.3)) << sharpness << ' ' << y;
            EXPECT_TRUE(bounds.covers(Interval::between(curve(y), curve(y + 0.3)))) << sharpness << ' ' << y;
            EXPECT_LT(bounds.high - bounds.low, 8.4) << sharpness << ' ' << y;
        }
    }
}

TEST(LaterFunctions, GiveWayToWhatOlderRecipesMeantByTheirNames) {
    const std::vector<std::pair<std::string, double>> cases{
        {"terrace = 3; terrace(1 + max(0, 1))", 6},
        {"Spline = 3; spline + spline (2)", 9},
        {"Remap(a, b) = a - b; remap(5, 2)", 3},
        {"terrace(a, b) = a + b; terrace(5, 2)", 7},
        {"r = 2; e = 3; m = 5; a = 7; p = 1; remap + remap(2) + premap", 4 * 210},
        {"r = 2; e = 3; m = 5; a = 7; p(u, v) = u - v; remap(3, 2)", 210},
        {"terrace = 8; terrace(9, terrace)", 8},
        {"steepness = 3; steepness(2)", 6},
        {"h = erode(x / 2, 0); steepness = steepness(h); steepness + steepness(h)", 1},
        {"r = 2; m = 5; a = 7; p = 1; REMAP(1, 0, 2, 0, 8) + remap(1, 0, 2, 0, 8)", 8},
    };
    for (const auto& [formula, value] : cases) {
        EXPECT_EQ(Curve(formula + " + 0y")(0), value) << formula;
    }
}

}  // namespace
}  // namespace fieldstone::formula

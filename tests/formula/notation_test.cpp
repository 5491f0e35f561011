// Random formulas are printed in each notation, and must read back with the values of a plain evaluation.

#include <cmath>
#include <map>
#include <numbers>

#include <fmt/format.h>
#include <glm/vec3.hpp>
#include <gmock/gmock.h>

#include "formula/compile/compiler.h"
#include "formula/evaluate/evaluator.h"
#include "support/random.h"
#include "support/rounds.h"

namespace fieldstone::formula {
namespace {

/// How loosely a text binds, and so whether it needs brackets as a part of another.
enum class Binding : std::uint8_t { sum, product, power, atom };

struct Printed {
    std::array<std::string, 4> texts;  ///< plain, as in a book, in LaTeX and in a shader
    Binding binding = Binding::atom;
    double value = 0;
};

/// A way to combine @A and @B. In a pattern, @a and @b are the same, but in brackets where they bind more loosely than
/// `needs`.
struct Rule {
    std::array<std::string_view, 4> patterns;
    Binding needs;
    Binding gives;
    double (*value)(double a, double b);
};

#define AB(expression) []([[maybe_unused]] double a, [[maybe_unused]] double b) -> double { return expression; }

// clang-format off
const auto rules = std::to_array<Rule>({
    {{"@A + @b", "@A+@b", "@A+@b", "@A + @b"}, Binding::product, Binding::sum, AB(a + b)},
    {{"@A - @b", "@A − @b", "@A-@b", "@A - /* less */ @b"}, Binding::product, Binding::sum, AB(a - b)},
    {{"@a * @b", "@a·@b", R"(@a\cdot @b)", "@a*@b"}, Binding::power, Binding::product, AB(a * b)},
    {{"(@A) * (@B)", "(@A)(@B)", R"(\left(@A\right)\left[@B\right])", "(@A)*(@B)"}, Binding::sum, Binding::product, AB(a * b)},
    {{"2 * pi * (@A)", "2π[@A]", R"(2\pi\left(@A\right))", "2.0f * M_PI * (@A)"}, Binding::sum, Binding::product, AB(2 * std::numbers::pi * a)},
    {{"(@A) / (@b^2 + 1)", "(@A)÷(@b²+1)", R"(\frac{@A}{@b^{2}+1})", "(@A) / (pow(@B, 2.) + 1.)"}, Binding::atom, Binding::product, AB(a / (b * b + 1))},
    {{"0.75 * (@A)", "¾(@A)", R"(\tfrac34{@A})", ".75f*(@A)"}, Binding::sum, Binding::product, AB(0.75 * a)},
    {{"(-@a^3)", "(−@a³)", "{-@a^{3}}", "(-@a**3)"}, Binding::atom, Binding::atom, AB(-a * a * a)},
    {{"@a^(1/3)", "∛(@A)", R"(\sqrt[3]{@A})", "cbrt(@A)"}, Binding::atom, Binding::power, AB(std::cbrt(a))},
    {{"@a^(2/5)", "@a²ᐟ⁵", R"(@a^{\frac{2}{5}})", "pow(@A, 0.4)"}, Binding::atom, Binding::power, AB(std::pow(std::abs(a), 0.4))},
    {{"abs(@A)", "| @A |", R"(\left|@A\right|)", "Math.abs(@A)"}, Binding::sum, Binding::atom, AB(std::abs(a))},
    {{"sqrt(abs(@A))", "√(|(@A)|)", R"(\sqrt{\operatorname{abs}\left(@A\right)})", "sqrtf(fabs(@A))"}, Binding::sum, Binding::power, AB(std::sqrt(std::abs(a)))},
    {{"sin(@A)^2", "SIN²(@A)", R"(\sin^{2}\left(@A\right))", "pow(sin(@A), 2.0)"}, Binding::sum, Binding::product, AB(std::sin(a) * std::sin(a))},
    {{"(sin(2 * x) * cos(y))", "(sin 2x cos y)", R"({\sin2x\cos y})", "(sin(2.*x)*cos(y))"}, Binding::sum, Binding::atom, AB(std::sin(2 * 0.3) * std::cos(-1.1))},
    {{"(3 * x * y * z^2)", "(3xyz²)", "{3xyz^2}", "(3.*x*y*z*z)"}, Binding::sum, Binding::atom, AB(3 * 0.3 * -1.1 * 0.7 * 0.7)},
    {{"exp(cos(@A))", "e^cos(@A)", R"(\mathrm{e}^{\cos(@A)})", "exp(cos(@A))"}, Binding::sum, Binding::product, AB(std::exp(std::cos(a)))},
    {{"atan(@A)", "tan⁻¹(@A)", R"(\arctan\left(@A\right))", "atan(@A, 1.0)"}, Binding::sum, Binding::product, AB(std::atan(a))},
    {{"ln(1 + abs(@A))", "ln(1+|(@A)|)", R"(\ln\left(1+\lvert @A\rvert\right))", "log(1.0 + abs(@A))"}, Binding::sum, Binding::atom, AB(std::log(1 + std::abs(a)))},
    {{"if(x <= y or not z > 1, @A, @B)", "if(x ≤ y ∨ ¬ z > 1, @A, @B)", R"(\operatorname{if}(x\le y\lor\neg z\gt1,@A,@B))", "(x <= y || !(z > 1.0) ? @A : @B)"}, Binding::sum, Binding::atom, AB(a)},
    {{"max(@A, @B)", "Max(@A, @B)", R"(\max\left(@A,@B\right))", "(x > 0. && y < 0. ? max(@A, @B) : 0.)"}, Binding::sum, Binding::atom, AB(std::max(a, b))},
});
// clang-format on

#undef AB

constexpr glm::dvec3 point(0.3, -1.1, 0.7);

std::string filled(std::string_view pattern, int notation, const Rule& rule, const std::array<Printed, 2>& parts) {
    std::string text;
    for (std::size_t i = 0; i < pattern.size(); ++i) {
        if (pattern[i] != '@') {
            text += pattern[i];
            continue;
        }
        const char mark = pattern[++i];
        const Printed& part = parts.at(mark == 'a' || mark == 'A' ? 0 : 1);
        const bool needs_brackets = (mark == 'a' || mark == 'b') && part.binding < rule.needs;
        text += needs_brackets ? '(' + part.texts.at(notation) + ')' : part.texts.at(notation);
    }
    return text;
}

Printed random_formula(testing::Random& random, int levels) {
    if (levels == 0) {
        const int axis = random.integer(0, 3);
        const int digit = random.integer(1, 9);
        const std::string name(1, static_cast<char>('x' + axis));
        return axis == 3 ? Printed{{fmt::format("{}", digit), fmt::format("{}", digit), fmt::format("{}", digit),
                                    fmt::format("{}.0f", digit)},
                                   Binding::atom,
                                   1.0 * digit}
                         : Printed{{name, name, name, name}, Binding::atom, point[axis]};
    }
    const Rule rule = random.pick(rules);
    const std::array parts{random_formula(random, levels - 1), random_formula(random, random.integer(0, levels - 1))};
    Printed whole{.binding = rule.gives, .value = rule.value(parts[0].value, parts[1].value)};
    for (int notation = 0; notation < 4; ++notation) {
        whole.texts.at(notation) = filled(rule.patterns.at(notation), notation, rule, parts);
    }
    return whole;
}

double value_at_point(const std::string& text) {
    Compiler compiler(0);
    const NodeId node = compiler.number({fmt::format("at({}, {}, {}, {})", text, point.x, point.y, point.z)});
    return compiler.graph().value_of(node).value();
}

TEST(Notation, RandomFormulasReadBackFromEach) {
    for (int trial = 0; trial < testing::rounds(2000) && !HasFailure(); ++trial) {
        testing::Random random(trial);
        const Printed formula = random_formula(random, random.integer(1, 4));
        for (const std::string& text : formula.texts) {
            SCOPED_TRACE(fmt::format("trial {}: {}", trial, text));
            EXPECT_NEAR(value_at_point(text), formula.value,
                        1e-5 * (1 + std::abs(formula.value)));  // a root magnifies rounding at zero
        }
    }
}

struct Oracle {
    std::string_view formula;
    double (*value)(double);
};

#define OF(expression) [](double a) -> double { return expression; }

// clang-format off
const auto oracles = std::to_array<Oracle>({
    {"asin(y)", OF(std::asin(a))}, {"acos(y)", OF(std::acos(a))}, {"atan(y)", OF(std::atan(a))},
    {"atan(y, -0.3)", OF(std::atan2(a, -0.3))}, {"sinh(y)", OF(std::sinh(a))}, {"cosh(y)", OF(std::cosh(a))},
    {"tanh(y)", OF(std::tanh(a))}, {"coth(y)", OF(1 / std::tanh(a))}, {"sech(y)", OF(1 / std::cosh(a))},
    {"csch(y)", OF(1 / std::sinh(a))}, {"asinh(y)", OF(std::asinh(a))}, {"acosh(y)", OF(std::acosh(a))},
    {"atanh(y)", OF(std::atanh(a))}, {"cot(y)", OF(1 / std::tan(a))}, {"sec(y)", OF(1 / std::cos(a))},
    {"csc(y)", OF(1 / std::sin(a))}, {"ceil(y)", OF(std::ceil(a))}, {"round(y)", OF(std::floor(a + 0.5))},
    {"trunc(y)", OF(std::trunc(a))}, {"sign(y)", OF(std::copysign(1, a))}, {"step(0.4, y)", OF(a < 0.4 ? 0 : 1)},
    {"mod(y, 3)", OF(a - 3 * std::floor(a / 3))}, {"cbrt(y)", OF(std::cbrt(a))}, {"ln(y)", OF(std::log(a))},
    {"log2(y)", OF(std::log2(a))}, {"log10(y)", OF(std::log10(a))}, {"exp2(y)", OF(std::exp2(a))},
    {"y^(-3/5)", OF(std::copysign(std::pow(std::abs(a), -0.6), a))}, {"y^0.5", OF(std::sqrt(a))},
    {"saturate(y)", OF(std::clamp(a, 0.0, 1.0))}, {"radians(y)", OF(a * std::numbers::pi / 180)},
    {"smin(y, 0, 2)", OF(std::abs(a) > 2 ? std::min(a, 0.0) : -(a - 2) * (a - 2) / 8)},
    {"smax(y, 0, 2)", OF(std::abs(a) > 2 ? std::max(a, 0.0) : (a + 2) * (a + 2) / 8)}, {"smin(y, 1, 0)", OF(std::min(a, 1.0))},
    {"remap(y, -1, 3, 10, 2)", OF(8 - 2 * a)}, {"terrace(y, 2, 0)", OF(a)}, {"terrace(y, 2, 1)", OF(2 * std::round(a / 2))},
    {"spline(y, 0, 1, 2, 5)", OF(a < 0 ? 1 : a > 2 ? 5 : 1 + a * a * (3 - a))},
});
// clang-format on

#undef OF

/// Returns the value, after checking it against the oracle and against the bounds of a range around it.
double checked_value(const Oracle& oracle, Evaluator& evaluator, Interval around, double y) {
    const Interval bounds = evaluator.bounds(0, around);
    const double value = evaluator.evaluate(0, y).row(0)[0];
    if (const double expected = oracle.value(y); std::isnan(expected)) {
        EXPECT_TRUE(std::isnan(value) && bounds.maybe_nan) << y;
    } else {
        EXPECT_NEAR(value, expected, 1e-10 * (1 + std::abs(expected))) << y;
        EXPECT_TRUE(bounds.covers(Interval::exactly(value))) << y;
    }
    return std::isnan(value) ? 0 : value;
}

TEST(Functions, AreAccurateStayInNarrowBoundsAndHaveTheSameBitsOnEveryTarget) {
    const std::array<double, row_width> xs{};
    for (const Oracle& oracle : oracles) {
        SCOPED_TRACE(oracle.formula);
        Compiler compiler(0);
        const std::array outputs{compiler.number({oracle.formula})};
        const Tape tape = compile_tape(compiler.graph(), outputs, Layout::grid);
        std::map<double, double> first_values;
        for (const std::string& target : simd_targets()) {
            Evaluator evaluator(tape, kernels_for(target));
            evaluator.bind({xs, std::span(xs).first(1)});
            testing::Random random(1);
            for (int trial = 0; trial < 200; ++trial) {
                const double y = random.real(-1, 1) * random.pick(std::array{1, 4, 100});
                const double value = checked_value(
                    oracle, evaluator, Interval::between(y - random.real(0, 0.3), y + random.real(0, 0.3)), y);
                EXPECT_EQ(first_values.try_emplace(y, value).first->second, value) << target;
            }
            const double low = oracle.formula == "acosh(y)" ? 1.6 : 0.6;
            const Interval narrow = evaluator.bounds(0, Interval::between(low, low + 0.01));
            EXPECT_LT(narrow.high - narrow.low, oracle.formula.starts_with("mod") ? 3.1 : 0.1);
        }
    }
}

}  // namespace
}  // namespace fieldstone::formula

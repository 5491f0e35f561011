// Every function and operator of the language, in terms of the operations in op.h.
// The order of the arithmetic decides the last bit of a result, so it must never change.

#include "formula/compile/functions.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "base/hash.h"
#include "base/lookup.h"
#include "base/text.h"
#include "formula/compile/colours.h"
#include "formula/compile/conditions.h"
#include "formula/compile/elementary.h"
#include "formula/compile/landforms.h"
#include "formula/compile/shaping.h"
#include "formula/compile/substitution.h"

namespace fieldstone::formula {
namespace {

constexpr int any_number = 1 << 30;

Value number(NodeId node) {
    return {.type = Value::Type::number, .node = node};
}

template <Op Operation>
Value unary(const Call& call) {
    return number(call.graph().operation(Operation, {call.number(0)}));
}

template <Op Operation>
Value left_to_right(const Call& call) {
    NodeId result = call.number(0);
    for (int i = 1; i < call.count(); ++i) {
        result = call.graph().operation(Operation, {result, call.number(i)});
    }
    return number(result);
}

template <typename... Numbers, int... Index>
Value applied(Number (*function)(Numbers...), const Call& call, std::integer_sequence<int, Index...> /*arguments*/) {
    const std::array nodes{call.number(Index)...};  // the braces keep the order, and so the first fault first
    return number(function(Number{call.graph(), nodes[Index]}...).node);
}

/// A function of elementary.h.
template <auto Function>
Value of(const Call& call) {
    return [&]<typename... Numbers>(Number (*function)(Numbers...)) {
        return applied(function, call, std::make_integer_sequence<int, sizeof...(Numbers)>());
    }(Function);
}

Value power(const Call& call) {
    const Number base{call.graph(), call.number(0)};
    return number(elementary::power(base, {call.graph(), call.number(1)}, !call.is_version_1()).node);
}

Value mix(const Call& call) {
    return is_colour(call.value(0)) ? mix_colours(call) : of<elementary::mix>(call);
}

/// With two arguments it is `atan2`, as in shaders.
Value arc_tangent(const Call& call) {
    const NodeId rise = call.number(0);
    return number(
        call.graph().operation(Op::atan2, {rise, call.count() == 2 ? call.number(1) : call.graph().constant(1)}));
}

Value hypot(const Call& call) {
    Graph& graph = call.graph();
    NodeId sum = graph.constant(0);
    for (int i = 0; i < call.count(); ++i) {
        sum = graph.operation(Op::add, {sum, graph.operation(Op::multiply, {call.number(i), call.number(i)})});
    }
    return number(graph.operation(Op::sqrt, {sum}));
}

Value hash(const Call& call) {
    NodeId result = call.graph().constant(to_unit(hash_of(call.seed())));
    for (int i = 0; i < call.count(); ++i) {
        result = call.graph().operation(Op::hash, {result, call.number(i)});
    }
    return number(result);
}

/// The arguments are the coordinates, the octaves if the function has them, and optionally a channel.
template <Op Operation, int Dimensions, bool HasOctaves>
Value noise(const Call& call) {
    constexpr int channel_argument = Dimensions + (HasOctaves ? 1 : 0);
    const int octaves = HasOctaves ? call.setting(Dimensions, "octaves", 1, most_octaves) : 1;
    const int channel = call.count() > channel_argument ? call.setting(channel_argument, "channel", 0, 1'000'000) : 0;
    call.spend(octaves - 1);
    const Noise settings{.seed = static_cast<std::uint32_t>(hash_of(call.seed(), channel)),
                         .dimensions = Dimensions,
                         .octaves = static_cast<std::uint8_t>(octaves)};
    if (Dimensions == 2) {
        return number(call.graph().operation(Operation, {call.number(0), call.number(1)}, settings));
    }
    return number(call.graph().operation(Operation, {call.number(0), call.number(1), call.number(2)}, settings));
}

Value lattice(const Call& call) {
    if (call.graph()[call.number(0)].varies_with(input::depth | input::lattice)) {
        call.fail(0, "the formula inside lattice cannot use depth or another lattice");
    }
    return number(call.graph().lattice(call.number(0), call.setting(1, "spacing", 1, 65'536)));
}

template <PictureUse use>
Value image(const Call& call) {
    const PictureRef picture = call.picture(0, use);
    const NodeId x = call.number(1);
    return number(call.graph().image(picture, x, call.number(2)));
}

struct Function {
    std::string_view name;
    int fewest_arguments;
    int most_arguments;
    Value (*lower)(const Call&);
    std::string_view arguments;  ///< empty for operators
    std::string_view meaning;
};

namespace math = elementary;

// clang-format off
constexpr auto functions = std::to_array<Function>({
    {"+", 2, 2, left_to_right<Op::add>},
    {"-", 2, 2, left_to_right<Op::subtract>},
    {"*", 2, 2, left_to_right<Op::multiply>},
    {"/", 2, 2, left_to_right<Op::divide>},
    {"%", 2, 2, left_to_right<Op::modulo>},
    {"^", 2, 2, power},
    {"<", 2, 2, ordering},
    {">", 2, 2, ordering},
    {"<=", 2, 2, ordering},
    {">=", 2, 2, ordering},
    {"==", 2, 2, equality},
    {"!=", 2, 2, equality},
    {"=", 2, 2, single_equals},
    {equation, 2, 2, single_equals},
    {"and", 2, 2, connective},
    {"or", 2, 2, connective},
    {"not", 1, 1, negation},
    {"if", 3, any_number, conditional, "condition, then, otherwise", "chooses a value; more conditions may follow"},
    {"min", 2, any_number, left_to_right<Op::min>, "a, b, ...", "the smallest"},
    {"max", 2, any_number, left_to_right<Op::max>, "a, b, ...", "the largest"},
    {"smin", 3, 3, of<math::smooth_min>, "a, b, width", "the smaller, rounded off where they are close"},
    {"smax", 3, 3, of<math::smooth_max>, "a, b, width", "the larger, rounded off where they are close"},
    {"abs", 1, 1, unary<Op::abs>, "a", "the absolute value"},
    {"sign", 1, 1, of<math::sign>, "a", "-1, 0 or 1"},
    {"floor", 1, 1, unary<Op::floor>, "a", "rounds down"},
    {"ceil", 1, 1, of<math::ceil>, "a", "rounds up"},
    {"round", 1, 1, of<math::round>, "a", "the nearest whole number; halves go up"},
    {"trunc", 1, 1, of<math::trunc>, "a", "rounds towards zero"},
    {"fract", 1, 1, of<math::fract>, "a", "a - floor(a)"},
    {"mod", 2, 2, left_to_right<Op::modulo>, "a, b", "the remainder, with the sign of b"},
    {"clamp", 3, 3, of<math::clamp>, "a, low, high", "a, kept from low to high"},
    {"saturate", 1, 1, of<math::saturate>, "a", "a, kept from 0 to 1"},
    {"mix", 3, 3, mix, "a, b, t", "goes from a to b as t goes from 0 to 1"},
    {"step", 2, 2, of<math::step>, "edge, a", "0 where a is below the edge, and 1 elsewhere"},
    {"smoothstep", 3, 3, of<math::smoothstep>, "from, to, a", "eases from 0 to 1 between two values of a"},
    {"pow", 2, 2, power, "a, b", "a^b"},
    {"sqrt", 1, 1, unary<Op::sqrt>, "a", "the square root"},
    {"cbrt", 1, 1, of<math::cbrt>, "a", "the cube root"},
    {"hypot", 2, any_number, hypot, "a, b, ...", "the root of the sum of squares: a distance"},
    {"exp", 1, 1, unary<Op::exp>, "a", "e^a"},
    {"exp2", 1, 1, of<math::exp2>, "a", "2^a"},
    {"ln", 1, 1, unary<Op::log>, "a", "the natural logarithm"},
    {"log", 1, 1, unary<Op::log>, "a", "the natural logarithm"},
    {"log2", 1, 1, of<math::log2>, "a", "the logarithm to the base 2"},
    {"log10", 1, 1, of<math::log10>, "a", "the logarithm to the base 10"},
    {"radians", 1, 1, of<math::radians>, "degrees", "an angle in radians"},
    {"sin", 1, 1, unary<Op::sin>, "radians", "the sine"},
    {"cos", 1, 1, unary<Op::cos>, "radians", "the cosine"},
    {"tan", 1, 1, of<math::tan>, "radians", "the tangent"},
    {"cot", 1, 1, of<math::cot>, "radians", "1 / tan"},
    {"sec", 1, 1, of<math::sec>, "radians", "1 / cos"},
    {"csc", 1, 1, of<math::csc>, "radians", "1 / sin"},
    {"asin", 1, 1, of<math::asin>, "a", "the angle that has this sine"},
    {"acos", 1, 1, of<math::acos>, "a", "the angle that has this cosine"},
    {"atan", 1, 2, arc_tangent, "a", "the angle that has this tangent"},
    {"atan2", 2, 2, arc_tangent, "rise, run", "the angle of a direction, from -pi to pi"},
    {"sinh", 1, 1, of<math::sinh>, "a", "the hyperbolic sine"},
    {"cosh", 1, 1, of<math::cosh>, "a", "the hyperbolic cosine"},
    {"tanh", 1, 1, of<math::tanh>, "a", "the hyperbolic tangent: a soft step from -1 to 1"},
    {"coth", 1, 1, of<math::coth>, "a", "1 / tanh"},
    {"sech", 1, 1, of<math::sech>, "a", "1 / cosh: a bump"},
    {"csch", 1, 1, of<math::csch>, "a", "1 / sinh"},
    {"asinh", 1, 1, of<math::asinh>, "a", "the inverse of sinh"},
    {"acosh", 1, 1, of<math::acosh>, "a", "the inverse of cosh"},
    {"atanh", 1, 1, of<math::atanh>, "a", "the inverse of tanh"},
    {"hash", 1, any_number, hash, "a, ...", "a random-looking number from 0 to 1"},
    {"perlin2", 2, 3, noise<Op::fbm, 2, false>, "x, z[, channel]", "smooth noise from -1 to 1"},
    {"perlin3", 3, 4, noise<Op::fbm, 3, false>, "x, y, z[, channel]", "smooth noise from -1 to 1"},
    {"fbm2", 3, 4, noise<Op::fbm, 2, true>, "x, z, octaves[, channel]", "noise with finer detail on top"},
    {"fbm3", 4, 5, noise<Op::fbm, 3, true>, "x, y, z, octaves[, channel]", "noise with finer detail on top"},
    {"ridged2", 3, 4, noise<Op::ridged, 2, true>, "x, z, octaves[, channel]", "noise with sharp crests, from 0 to 1"},
    {"ridged3", 4, 5, noise<Op::ridged, 3, true>, "x, y, z, octaves[, channel]", "noise with sharp crests, from 0 to 1"},
    {"cells2", 2, 3, noise<Op::cells, 2, false>, "x, z[, channel]", "the distance to the nearest scattered point"},
    {"cells3", 3, 4, noise<Op::cells, 3, false>, "x, y, z[, channel]", "the distance to the nearest scattered point"},
    {"at", 4, 4, value_at, "term, x, y, z", "the term's value at another place"},
    {"slope", 1, 1, slope_of, "term", "how steeply the term changes; 1 is 45 degrees"},
    {"lattice", 2, 2, lattice, "formula, spacing", "the formula at every few blocks, blended between"},
    {"image", 3, 3, image<PictureUse::brightness>, "'file.png', x, z", "a picture's brightness, from 0 to 1"},
    {"rgb", 3, 3, rgb, "red, green, blue", "a colour from three numbers from 0 to 1"},
    {"hsv", 3, 3, hsv, "hue, saturation, value", "a colour from three numbers from 0 to 1"},
    {"gradient", 3, any_number, gradient, "t, colour, colour, ...", "runs through colours as t goes from 0 to 1"},
    // Older recipes may have used the names below, so those give way: see `add_later_function`. Once they are released,
    // further functions need a set of their own, since a recipe that calls these does not know those.
    {"spline", 5, any_number, shaping::spline, "t, t0, v0, t1, v1, ...", "a smooth curve that is v0 at t0, v1 at t1..."},
    {"terrace", 2, 3, shaping::terrace, "height, step[, sharpness]", "the height, with level ground at every step"},
    {"remap", 5, 5, of<shaping::remap>, "a, from_low, from_high, to_low, to_high", "a, moved from one range to another"},
    {"erode", 1, 4, landforms::erode, "height[, strength, size, octaves]", "the height, with gullies down its slopes"},
    {"wear", 1, 1, landforms::wear, "eroded", "from 0 on ridges and plains to 1 deep in gullies"},
    {"steepness", 1, 1, landforms::steepness, "eroded", "about the slope of an eroded height, at no cost"},
    {"drain", 1, 6, landforms::drain, "height[, sea, size, cut, lakes, rain]", "the height, with valleys, rivers and lakes"},
    {"water_level", 1, 1, landforms::water_level, "drained", "the surface of a river or a lake, or else the sea level"},
    {"river_distance", 1, 1, landforms::river_distance, "drained", "how far the nearest river or lake is"},
    {"river_flow", 1, 1, landforms::river_flow, "drained", "the nearest river's catchment, in millions of square blocks"},
    {"elevation", 3, 3, image<PictureUse::elevation>, "'file.tif', x, z", "the height of real land, in metres"},
});

constexpr std::string_view first_later_function = "spline";

/// The names that books and other languages have for the same functions.
constexpr auto synonyms = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"arcsin", "asin"}, {"arccos", "acos"}, {"arctan", "atan"}, {"arctan2", "atan2"}, {"arcsinh", "asinh"},
    {"arccosh", "acosh"}, {"arctanh", "atanh"}, {"arsinh", "asinh"}, {"arcosh", "acosh"}, {"artanh", "atanh"},
    {"cosec", "csc"}, {"sgn", "sign"}, {"lerp", "mix"}, {"log_2", "log2"}, {"log_10", "log10"}, {"fabs", "abs"},
    {"sinf", "sin"}, {"cosf", "cos"}, {"sqrtf", "sqrt"}, {"powf", "pow"}, {"fabsf", "abs"}, {"expf", "exp"},
});
// clang-format on

}  // namespace

Value lower(const Call& call) {
    const auto* const synonym = find_row(synonyms, call.name(), &std::pair<std::string_view, std::string_view>::first);
    const Function& function =
        *std::ranges::find(functions, synonym == nullptr ? call.name() : synonym->second, &Function::name);
    if (call.count() < function.fewest_arguments || call.count() > function.most_arguments) {
        call.fail(fmt::format("{0} cannot take {1}; write {0}({2})", call.name(), counted(call.count(), "argument"),
                              function.arguments));
    }
    call.spend(function.most_arguments == any_number ? std::max(1, call.count() - 1) : 1);
    return function.lower(call);
}

std::vector<FunctionHelp> function_help() {
    std::vector<FunctionHelp> all;
    for (const Function& function : functions) {
        if (!function.arguments.empty()) {
            all.push_back({function.name, function.arguments, function.meaning});
        }
    }
    return all;
}

const Vocabulary& built_in_vocabulary() {
    static const Vocabulary vocabulary = [] {
        Vocabulary names;
        bool is_later = false;
        for (const FunctionHelp& help : function_help()) {
            is_later = is_later || help.name == first_later_function;
            is_later ? names.add_later_function(help.name) : names.add_function(help.name);
        }
        std::ranges::for_each(synonyms, [&](const auto& synonym) { names.add_function(synonym.first); });
        for (const char* const name : {"x", "y", "z", "depth", "true", "false"}) {
            names.add_value(name);
        }
        std::ranges::for_each(named_constants, [&](const auto& constant) { names.add_value(constant.first); });
        return names;
    }();
    return vocabulary;
}

}  // namespace fieldstone::formula

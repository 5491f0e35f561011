#pragma once

#include <string>
#include <vector>

#include <fmt/format.h>

#include "fieldstone/geometry.h"

namespace fieldstone::golden {

// Stored worlds depend on these hashes. If one fails, the generator has changed: mend the change, not the hash.
// The recipes are spelled out here, because the built-in ones may be retuned.

struct Golden {
    std::string recipe;
    Box box;
    std::string hash;
};

inline std::string solid_where(std::string_view formula) {
    return fmt::format("version = 1\nseed = -7\nterrain.solid = '{}'", formula);
}

/// Solid in very fine stripes, so that the blocks show the last bits of a value.
inline std::string fine_stripes(std::string_view value) {
    return solid_where(fmt::format("fract(1e7 * ({})) < 0.5", value));
}

inline std::string in_version_2(std::string_view formula) {
    return fmt::format("version = 2\nterrain = {{ scale = 1.5, up = 'z', solid = '{}' }}", formula);
}

inline const std::string landscape = R"toml(
    version = 1
    seed = 42
    terms.h = "24 * fbm2(x / 90, z / 90, 5) + 14 * ridged2(x / 70, z / 70, 3, 1)"
    terrain = { solid = "y < h + 9 * perlin3(x / 17, y / 11, z / 17, 2)", water = "y < 2" }
    paint = [{ block = "sand", where = "h < 4" }, { block = "grass", where = "depth == 0" }, { block = "#a05028", where = "depth < 4" }]
    trees = [{ on = "grass" }, { shape = "cone", height = [8, 15], radius = [2, 5], spacing = 17, leaves = "pine_leaves" },
             { shape = "umbrella", radius = [3, 8], spacing = 31 }, { shape = "palm", radius = [3, 5], spacing = 13, on = "sand" },
             { shape = "column", trunk = "cactus", spacing = 9, where = "hash(x, z) < 0.3" }]
)toml";

inline const std::string tiled_garden = R"toml(
    version = 1
    terrain = { solid = "y < 12 + 6 * perlin2(x / 11, z / 11)", period = 45 }
    paint = [{ colour = "hsv(x / 17, z / 40, 1 - depth / 9)", where = "y > 8" },
             { colour = "mix(gradient(z / 45, '#102030', '#ffee00', rgb(0.3, y / 9, 1)), '#ffffff', hash(x, z))" }]
    trees = [{ spacing = 7 }, { spacing = 10, leaves = "blossom" }]
)toml";

inline std::vector<Golden> goldens() {
    constexpr Box near{{-20, -20, -20}, {19, 19, 19}};
    constexpr Box far{{1'000'000'000, -1'000'000'000, -world_limit}, {1'000'000'031, -999'999'969, 31 - world_limit}};
    const std::string noises =
        "fbm3(x / 47.3, y / 31, z / 8, 4) + ridged3(x / 20, y / 20, z / 20, 2, 9) + ridged2(x / 33, z / 33, 16)";
    const std::string warped =
        "perlin3(x / 9 + perlin2(y / 7, z / 7), z / 9, y / 9) + cells2(x / 6, z / 6) + cells3(x / 5, y / 5, z / 5)";
    const std::string functions =
        "1e5 * (sin(x) * cos(y) + tan(z) + atan2(y, x) + exp(sin(z)) + log(abs(x)) + abs(y) ^ 0.3 + hash(x, y, z))";
    const std::string arithmetic =
        "1e3 * (mix(x % 7.3, y / 3, smoothstep(-9, 9, z % 20)) + hypot(x, y) / 1e3 + lattice(sin(x * y + z), 5))";
    constexpr Box wide{{-1200, 0, -3}, {1199, 1, 4}};
    const std::string drained = "h = erode(drain(40 * fbm2(x / 200, y / 200, 3) + 10, 0, 16), 0.8, 24, 6); ";
    const std::string landforms =
        drained +
        "fract(1e4 * (h + water_level(h) + river_distance(h) + river_flow(h) + wear(h) + steepness(h))) < 0.5";
    const std::string in_lakes =
        "h = drain(30 * fbm2(x / 200, y / 200, 3) + 90, 5, 16, 0.3, 0.9, 4); fract(1e4 * (h + water_level(h))) < 0.5";
    return {
        {landscape, {{-70, -40, -70}, {69, 59, 69}}, "68f037f25413653b"},
        {landscape, {{world_limit - 63, -40, 5}, {world_limit, 59, 68}}, "8912e1df6d2742fb"},
        {tiled_garden, {{-30, -30, -30}, {49, 49, 49}}, "e0a31381fa6eba0e"},
        {fine_stripes(noises), near, "e207fab5796730d6"},
        {fine_stripes(noises), far, "fe8da91091a9b6fc"},
        {fine_stripes(warped), near, "3b03cddb18cd6859"},
        {fine_stripes(warped), far, "c939af18ef7fb80a"},
        {fine_stripes(functions), near, "b860e3ddf65b6770"},
        {fine_stripes(functions), far, "e4e4d4b282f79483"},
        {fine_stripes(arithmetic), near, "c58e2d3e23a9bc23"},
        {solid_where("min(sqrt(x), log(y)) < max(0 / floor(z / 4), 2) or perlin2(x * 1e17, z) < -0.2"), near,
         "04b716d61b0056bd"},
        {in_version_2("fract(1e9 * (asin(x / 21) + acos(y / 21) + atan z + sinh(x / 9) + cosh(y / 9) + tanh z + asinh "
                      "x + atanh(y / 21))) < 0.5"),
         near, "4421897378e50002"},
        {in_version_2("fract(1e9 * (x^(2/3) + cbrt y + e^(z / 9) + log2|x| + log10|y| + exp2(z / 9) + smin(x, y, 7) + "
                      "sech(z / 9) + round(x / 3))) < 0.5"),
         near, "80a733d55fa911e0"},
        {in_version_2("f(a) = fbm2(a / 9, z / 9, 2); fract(1e5 * (slope(f(x)) + at(f(x + y), z, x, y))) < 0.5"), near,
         "e61a99e1e76176a7"},
        {in_version_2("300 - x² - 2y² - z² = 40 sin x"), near, "d414bddfcd5b1659"},
        {in_version_2("x² + z² = cosh²(y / 4)"), near, "696817997429c142"},
        {in_version_2("fract(1e9 * (spline(x, -9, 1, -2, y, 3, 4, 5, 9, 11, z) + terrace(x + y / 3, 2.7) + "
                      "terrace(y, 3.1, z / 9) + remap(z, -3, 7, x, 2))) < 0.5"),
         near, "608b49c4affbe781"},
        {in_version_2(landforms), wide, "ba2f218d47763730"},
        {in_version_2(landforms), far, "f641db1fd3388e59"},
        {in_version_2(in_lakes), wide, "65423a162670b5a3"},
    };
}

}  // namespace fieldstone::golden

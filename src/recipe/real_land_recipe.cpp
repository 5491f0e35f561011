#include "recipe/real_land_recipe.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

namespace fieldstone::recipe {
namespace {

constexpr std::string_view real_land_form =
    R"toml(description = "Real land of {columns} x {rows} pixels, from {lowest} to {highest} m high."

[params]
# {proportions_words} while `height` is {height_per_scale:.4g} times `scale`. As written here, a block is {metres:.4g} m.
height = {{ value = {height:.5g}, min = {least_height:.5g}, max = 1000, step = 1, keys = ["[", "]"] }}  # from {base} m up to {highest} m
scale = {{ value = {scale:.5g}, min = {least_scale:.5g}, max = {most_scale:.5g}, step = 0.25 }}  # blocks for each pixel
sea = {{ value = 0, min = {least_sea}, max = 1000, step = 1, keys = ["-", "="] }}
snow = {{ value = {snow:.4g}, min = 0, max = {most_snow}, step = 0.05 }}  # the snow line, as a share of the height
woods = {{ value = 0.3, min = 0, max = 1, step = 0.05 }}

[terms]
# The place in the file, in {unit_words} from its north-west corner.
unit = "{pixel_length} / scale"
u = "x * unit"
v = "z * unit"

# Its altitudes, as heights in blocks.
metres_per_block = "{relief} / height"
land = "(elevation({file}, u, v) - base) / metres_per_block"
base = "{base}"

# Beyond its edges, the land {beyond_words}.
beyond = "hypot(max(0, -u, u - {width}), max(0, -v, v - {depth})) / unit"
ground = "mix(land, {beyond_height}, smoothstep(0, 24 + 3 * abs(land), beyond))"

# Many files give the sea no depth, so the shore steps down.
is_dry = "{is_dry}"
h = "ground + if(is_dry, 1, -7)"

# The metres above the snow line, with some noise to fray the borders of the paint.
fray = "fbm2(x / 24, z / 24, 3)"
above_snow = "(ground - snow * height) * metres_per_block + 250 * fray"
steepness = "slope(ground)"
wooded = "beyond < 8 and hash(x, z) < woods * (1 + 4 * perlin2(x / 70, z / 70, 1)) * smoothstep(-600, -900, above_snow)"

[terrain]
solid = "y < h"
water = "y < sea"

[[paint]]
block = "snow"
where = "above_snow > 900 * max(0, steepness - 0.5) and steepness < 1.3 and is_dry and y > h - 3"

[[paint]]
block = "stone"
where = "above_snow > -250 or steepness > 0.95 + 0.3 * fray or ground < sea - 12 or y < h - 4"

[[paint]]
block = "gravel"
where = "above_snow > -700 and steepness > 0.6 + 0.3 * fray"

[[paint]]
block = "sand"
where = "{beach}"

[[paint]]
block = "grass"
where = "depth == 0"

[[paint]]
block = "dirt"

[[trees]]
spacing = 9
on = "grass"
where = "steepness < 0.7 and above_snow < -1600 and wooded"

[[trees]]
shape = "cone"
trunk = "pine_log"
leaves = "pine_leaves"
height = [7, 11]
on = "grass"
where = "above_snow > -1600 and wooded"

[sky]
snow_lines = ["snow * height - 300 / metres_per_block", 1000000, "snow * height", "snow * height - 3000 / metres_per_block"]

# On dry land, away from the edges.
[spawn]
where = "min({width} / 5, 2000 * unit) < u < 0.8 * {width} and min({depth} / 5, 2000 * unit) < v < 0.8 * {depth}"

[thumbnail]
at = ["{width} / unit / 2", "1.3 * height + 20", "{depth} / unit"]
look = [0, -25]
)toml";

struct LandSurvey {
    double lowest = 0;
    double highest = 0;
    double share_of_sea = 0;  ///< of the pixels at 0 m or lower
    double mean_rise = 0;     ///< in metres for each pixel, over dry land
};

LandSurvey survey_of(const formats::Elevation& land) {
    const std::vector<float>& heights = land.heights;
    const auto [lowest, highest] = std::ranges::minmax(heights);
    const auto wet = std::ranges::count_if(heights, [](float height) { return height <= 0; });
    double rises = 0;
    int samples = 0;
    const glm::ivec2 stride = land.size / 256 + 1;
    for (int y = 0; y + 1 < land.size.y; y += stride.y) {
        for (int x = 0; x + 1 < land.size.x; x += stride.x) {
            const int here = y * land.size.x + x;
            const double east = heights[here + 1] - heights[here];
            const double south = heights[here + land.size.x] - heights[here];
            if (heights[here] > 0 || highest <= 0) {
                rises += std::sqrt(east * east + south * south);
                ++samples;
            }
        }
    }
    return {std::floor(lowest), std::ceil(highest), static_cast<double>(wet) / static_cast<double>(heights.size()),
            rises / std::max(samples, 1)};
}

/// For a file that gives its scale, a pixel gets four blocks, or more if the land would otherwise look flat. For a
/// tile, it gets more than one only if trees would otherwise be giants. Either way a block is at least a metre, and
/// the land at most 500 blocks high and 65,536 wide.
double metres_per_block(const formats::Elevation& land, double pixel, double relief) {
    const double wanted =
        land.spacing ? std::ceil(std::min(pixel / 4, relief / 32)) : pixel / std::min(std::ceil(pixel / 12), 4.0);
    return std::max({1.0, wanted, std::ceil(relief / 500), pixel * std::max(land.size.x, land.size.y) / 65'536});
}

/// The snow line falls from the tropics to the poles. Where the latitude is unknown, a high plateau stays bare.
double snow_line_of(const formats::Elevation& land, const LandSurvey& survey) {
    return land.latitude ? std::clamp(7300 - 100 * std::abs(*land.latitude), 600.0, 5000.0)
                         : std::max(2700.0, (survey.lowest + survey.highest) / 2 + 300);
}

}  // namespace

std::string real_land_recipe(const formats::Elevation& land, std::string_view file) {
    constexpr double usual_slope = 0.35;
    const LandSurvey survey = survey_of(land);
    const bool has_coast = survey.share_of_sea > 0.005 && survey.share_of_sea < 0.995;
    const double base = has_coast ? 0 : survey.lowest;
    const double relief = std::max(survey.highest - base, 1.0);
    const double pixel = land.spacing ? land.spacing->y : std::max(1.0, std::round(survey.mean_rise / usual_slope));
    const double metres = metres_per_block(land, pixel, std::max(relief, (base - survey.lowest) / 2));
    const double height = relief / metres;
    const double scale = pixel / metres;
    const double snow = std::max(0.0, snow_line_of(land, survey) - base) / relief;
    const glm::dvec2 extent = land.spacing.value_or(glm::dvec2(1)) * glm::dvec2(land.size);
    const auto length = [](double value) { return fmt::format("{:.7g}", value); };
    return fmt::format(
        fmt::runtime(real_land_form), fmt::arg("file", file), fmt::arg("columns", land.size.x),
        fmt::arg("rows", land.size.y), fmt::arg("lowest", std::lround(survey.lowest)),
        fmt::arg("highest", std::lround(survey.highest)), fmt::arg("base", std::lround(base)),
        fmt::arg("relief", std::lround(relief)), fmt::arg("metres", metres),
        fmt::arg("proportions_words",
                 land.spacing ? "The proportions are true" : "The file has no scale. Its slopes look usual"),
        fmt::arg("height_per_scale", height / scale), fmt::arg("height", height),
        fmt::arg("least_height", std::min(height, 1.0)), fmt::arg("scale", scale),
        fmt::arg("least_scale", std::min(scale, 0.25)),
        fmt::arg("most_scale", std::max({std::ceil(pixel), scale, 16.0})),
        fmt::arg("least_sea", std::lround((survey.lowest - base) / metres) - 16), fmt::arg("snow", snow),
        fmt::arg("most_snow", std::lround(snow) + 2), fmt::arg("unit_words", land.spacing ? "metres" : "pixels"),
        fmt::arg("pixel_length", length(land.spacing ? pixel : 1)), fmt::arg("width", length(extent.x)),
        fmt::arg("depth", length(extent.y)),
        fmt::arg("beyond_words", has_coast ? "sinks into the sea" : "eases down to a plain"),
        fmt::arg("beyond_height", has_coast ? "min(land, sea - 1)" : "0"),
        fmt::arg("is_dry", has_coast ? "ground > sea + 0.25 / metres_per_block" : "ground >= sea"),
        fmt::arg("beach", has_coast ? "(ground - sea) * metres_per_block < 2 + 2 * fray" : "not is_dry"));
}

}  // namespace fieldstone::recipe

#include "recipe/heightmap_recipe.h"

#include <fmt/format.h>

#include "base/files/files.h"
#include "base/text.h"
#include "base/utf8.h"
#include "formula/kernels/picture.h"
#include "recipe/asset_gathering.h"
#include "recipe/real_land_recipe.h"

namespace fieldstone::recipe {
namespace {

constexpr std::string_view picture_form = R"toml(description = "The land of a heightmap of {columns} x {rows} pixels."

[params]
height = {{ value = {height}, min = 1, max = 1000, step = 1, keys = ["[", "]"] }}  # from the lowest land to the highest
scale = {{ value = 1, min = 0.25, max = 16, step = 0.25 }}  # blocks for each pixel
sea = {{ value = {sea}, min = -16, max = 1000, step = 1, keys = ["-", "="] }}
snow = {{ value = 0.8, min = 0, max = 1.2, step = 0.05 }}  # the snow line, as a share of the height
woods = {{ value = 0.3, min = 0, max = 1, step = 0.05 }}

[terms]
# The place in the picture, in pixels from its top left corner.
u = "x / scale"
v = "z / scale"

# The picture's shade, from 0 to 1: here, and one pixel on.
shade = "image({file}, u, v)"
east = "image({file}, u + 1, v)"
south = "image({file}, u, v + 1)"

# Its shades are stretched over the whole height.
darkest = "{darkest} / 65535"
lightest = "{lightest} / 65535"
land = "1 + height * (shade - darkest) / (lightest - darkest)"

# Beyond its edges, the land sinks into the sea.
beyond = "scale * hypot(max(0, -u, u - {columns}), max(0, -v, v - {rows}))"
h = "mix(land, -16, smoothstep(0, 24 + 2 * land, beyond))"

# The rise for each block of run, and the height with some noise to fray the borders of the paint.
slope = "height * hypot(east - shade, south - shade) / (lightest - darkest) / scale"
band = "h / height + 0.06 * fbm2(x / 24, z / 24, 3)"

[terrain]
solid = "y < h"
water = "y < sea"

[[paint]]
block = "sand"
where = "sea - 6 < h < sea + 1.5 and y > h - 4"

[[paint]]
block = "snow"
where = "band > snow and h > sea and slope < 2 and y > h - 3"

[[paint]]
block = "stone"
where = "band > snow - 0.12 or slope > 1.4 or h < sea or y < h - 4"

[[paint]]
block = "grass"
where = "depth == 0"

[[paint]]
block = "dirt"

[[trees]]
spacing = 9
on = "grass"
where = "slope < 0.7 and band < 0.4 and hash(x, z) < woods * (1 + 4 * perlin2(x / 70, z / 70, 1))"

[[trees]]
shape = "cone"
trunk = "pine_log"
leaves = "pine_leaves"
height = [7, 11]
on = "grass"
where = "slope < 1 and band > 0.4 and hash(x, z) < woods * (1 + 4 * perlin2(x / 70, z / 70, 1))"

# On dry land, away from the picture's edges.
[spawn]
where = "0.2 < u / {columns} < 0.8 and 0.2 < v / {rows} < 0.8"

[thumbnail]
at = ["{columns} * scale / 2", "1.3 * height + 20", "{rows} * scale"]
look = [0, -25]
)toml";

/// The text, escaped for the inside of a TOML string.
std::string escaped(std::string_view text) {
    std::string result;
    for (const char c : text) {
        result += c == '"' || c == '\\' ? std::string{'\\', c} : std::string{c};
    }
    return result;
}

/// The text of a recipe for a picture, from its description on.
std::string picture_recipe(const formula::Picture& picture, std::string_view file) {
    const formula::Interval shades = picture.bounds({}, {});
    const int room = shades.is_one_value() ? 1 : 0;  // a picture of one shade is a plain, half way up
    const int height = std::clamp(std::max(picture.width(), picture.height()) / 6, 16, 400);
    return fmt::format(fmt::runtime(picture_form), fmt::arg("file", file), fmt::arg("columns", picture.width()),
                       fmt::arg("rows", picture.height()), fmt::arg("height", height), fmt::arg("sea", 1 + height / 12),
                       fmt::arg("darkest", std::lround(shades.low * 65'535) - room),
                       fmt::arg("lightest", std::lround(shades.high * 65'535) + room));
}

/// Whether a formula can quote a name: it is UTF-8, and has neither a control character nor both kinds of quote.
bool can_quote(std::string_view name) {
    for (std::string_view rest = name; !rest.empty();) {
        if (!take_character(rest).code_point) {
            return false;
        }
    }
    return printable(name) == name && (name.find('\'') == std::string::npos || name.find('"') == std::string::npos);
}

/// The name that the recipe has for the file.
std::string asset_name_for(const std::filesystem::path& file, std::string_view bytes) {
    constexpr std::array stand_ins{"heightmap.png", "heightmap.tif", "heightmap.hgt", "heightmap.r16"};
    std::string name = file.filename().string();
    const formats::ElevationFormat format =
        formats::elevation_format(name, bytes).value_or(formats::ElevationFormat::png);
    return can_quote(name) ? name : stand_ins.at(static_cast<std::size_t>(format));
}

std::string recipe_text_for(const std::string& name, const AssetData& data) {
    const char quote = name.find('\'') == std::string::npos ? '\'' : '"';
    const std::string file = escaped(quote + name + quote);
    const std::string heading =
        fmt::format("version = 2\nname = \"{}\"\n", escaped(std::filesystem::path(name).stem().string()));
    std::optional<formats::Elevation> land = formats::read_real_land(name, data.bytes());
    if (!land) {
        return heading + picture_recipe(*data.picture(name, formula::PictureUse::brightness), file);
    }
    std::string text = heading + real_land_recipe(*land, file);
    data.keep_elevation(name, std::move(*land));
    return text;
}

}  // namespace

bool is_heightmap_file(const std::filesystem::path& file) {
    std::error_code ignored;
    return std::filesystem::is_regular_file(file, ignored) &&
           formats::elevation_format(file.filename().string(), read_file(file, 8));
}

RecipeSpec recipe_of_heightmap(const std::filesystem::path& file) {
    const Asset asset = read_asset(file);
    const std::string name = asset_name_for(file, asset.data->bytes());
    std::string text;
    try {
        text = recipe_text_for(name, *asset.data);
    } catch (const Error& error) {
        throw Error(fmt::format("cannot use '{}': {}", printable(file.string()), error.what()));
    }
    RecipeSpec spec = read_recipe({text, "the recipe for " + file.string()});
    spec.folder = file.parent_path();
    spec.heightmap_file = file;
    Assets assets;
    assets[name] = asset;
    gather_assets(spec, std::move(assets));
    return spec;
}

}  // namespace fieldstone::recipe

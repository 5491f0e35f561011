#include "formats/elevation/geotiff_tags.h"

#include <cmath>

#include <fmt/format.h>

#include "base/text.h"
#include "formats/elevation/geodesy.h"

namespace fieldstone::formats {
namespace {

namespace geo_tag {
constexpr std::uint32_t pixel_scale = 33'550;
constexpr std::uint32_t tie_points = 33'922;
constexpr std::uint32_t transformation = 34'264;
constexpr std::uint32_t keys = 34'735;
constexpr std::uint32_t gdal_metadata = 42'112;
constexpr std::uint32_t gdal_no_data = 42'113;
}  // namespace geo_tag

enum class GeoKey : std::uint16_t { model = 1024, projection = 3072, map_unit = 3076, height_unit = 4099 };

/// The value of a key, or 0. After a header of four numbers, each key has its number, a place, a count and its value.
int geo_key(const TiffInput& tiff, GeoKey key) {
    const std::span<const std::uint16_t> keys = tiff.shorts(geo_tag::keys);
    for (std::size_t at = 4; at + 4 <= keys.size(); at += 4) {
        if (GeoKey{keys[at]} == key && keys[at + 1] == 0) {
            return keys[at + 3];
        }
    }
    return 0;
}

/// The metres in a unit, by its EPSG code.
double metres_in_unit(int code) {
    constexpr int foot = 9002;
    constexpr int us_survey_foot = 9003;
    return code == foot ? 0.3048 : code == us_survey_foot ? 1200.0 / 3937 : 1;
}

/// Where a grid lies, in the units of its map.
struct MapPlace {
    glm::dvec2 pixel{};            ///< the size of a pixel; y is negative if the rows run northwards
    std::optional<double> middle;  ///< the northing or the latitude of the middle row
};

std::optional<MapPlace> place_on_map(const TiffInput& tiff, int rows) {
    if (const std::span<const double> scale = tiff.doubles(geo_tag::pixel_scale); scale.size() >= 2) {
        MapPlace place{{std::abs(scale[0]), scale[1]}};
        if (const std::span<const double> tie = tiff.doubles(geo_tag::tie_points); tie.size() >= 6) {
            place.middle = tie[4] - (rows / 2.0 - tie[1]) * scale[1];
        }
        return place;
    }
    if (const std::span<const double> matrix = tiff.doubles(geo_tag::transformation); matrix.size() == 16) {
        const double across = std::sqrt(matrix[0] * matrix[0] + matrix[4] * matrix[4]);
        const double down = std::sqrt(matrix[1] * matrix[1] + matrix[5] * matrix[5]);
        return MapPlace{{across, matrix[5] > 0 ? -down : down}, matrix[7] + rows / 2.0 * matrix[5]};
    }
    return std::nullopt;
}

void read_spacing(const TiffInput& tiff, const MapPlace& place, GeoTags& tags) {
    constexpr int geographic_model = 2;
    constexpr int web_mercator = 3857;
    const double middle = place.middle && std::isfinite(*place.middle) ? *place.middle : 0;
    const int model = geo_key(tiff, GeoKey::model);
    glm::dvec2 spacing(place.pixel.x, std::abs(place.pixel.y));
    if (model == geographic_model || (model == 0 && spacing.x < 0.01)) {  // nobody maps land by the centimetre
        tags.latitude = place.middle && std::abs(middle) < 90 ? std::optional(middle) : std::nullopt;
        spacing *= metres_per_degree(tags.latitude.value_or(0));
    } else if (geo_key(tiff, GeoKey::projection) == web_mercator) {
        spacing *= web_mercator_scale(middle);
    } else {
        spacing *= metres_in_unit(geo_key(tiff, GeoKey::map_unit));
    }
    const auto is_sensible = [](double metres) { return metres >= 1e-3 && metres <= 1e6; };
    if (is_sensible(spacing.x) && is_sensible(spacing.y)) {
        tags.spacing = spacing;
        tags.starts_in_south = place.pixel.y < 0;
    }
}

/// GDAL writes the first band's scale as `<Item name="SCALE" sample="0" role="scale">0.1</Item>`.
std::optional<double> band_number(std::string_view metadata, std::string_view role) {
    const std::string opening = fmt::format(R"(sample="0" role="{}">)", role);
    const std::size_t found = metadata.find(opening);
    if (found == std::string_view::npos) {
        return std::nullopt;
    }
    metadata.remove_prefix(found + opening.size());
    return parse_number(trimmed(metadata.substr(0, metadata.find('<'))));
}

}  // namespace

GeoTags read_geo_tags(const TiffInput& tiff, int rows) {
    GeoTags tags;
    if (const std::optional<MapPlace> place = place_on_map(tiff, rows)) {
        read_spacing(tiff, *place, tags);
    }
    tags.no_data = parse_number(trimmed(tiff.text(geo_tag::gdal_no_data)));

    // Surveys in feet give their heights in feet too, and seldom say so.
    const int height_unit = geo_key(tiff, GeoKey::height_unit);
    const double unit = metres_in_unit(height_unit != 0 ? height_unit : geo_key(tiff, GeoKey::map_unit));
    const std::string_view metadata = tiff.text(geo_tag::gdal_metadata);
    tags.scale = unit * band_number(metadata, "scale").value_or(1);
    tags.offset = unit * band_number(metadata, "offset").value_or(0);
    return tags;
}

}  // namespace fieldstone::formats

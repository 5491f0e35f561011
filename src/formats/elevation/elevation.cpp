#include "formats/elevation/elevation.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "base/text.h"
#include "fieldstone/error.h"
#include "formats/elevation/elevation_readers.h"
#include "formats/elevation/hole_filling.h"
#include "formats/gzip.h"
#include "formats/png_reader.h"

namespace fieldstone::formats {
namespace {

bool is_tiff(std::string_view bytes) {
    using namespace std::string_view_literals;
    constexpr std::array signatures{"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv};  // the last two are BigTIFF's
    return std::ranges::count(signatures, bytes.substr(0, 4)) > 0;
}

ElevationFormat required_format(std::string_view name, std::string_view bytes) {
    if (const std::optional<ElevationFormat> format = elevation_format(name, bytes)) {
        return *format;
    }
    if (bytes.starts_with("\xff\xd8\xff")) {
        throw Error("it is a JPEG picture; save it as a PNG");
    }
    if (bytes.starts_with("PK\x03\x04") || is_gzip(bytes)) {
        throw Error("it is an archive; unpack it first");
    }
    throw Error(bytes.empty() ? "it is empty" : fmt::format("it is not {}", elevation_titles));
}

std::optional<Elevation> read_with_holes(std::string_view name, std::string_view bytes) {
    switch (required_format(name, bytes)) {
        case ElevationFormat::png: return read_png_elevation(bytes);
        case ElevationFormat::tiff: return read_geotiff(bytes);
        case ElevationFormat::hgt: return read_hgt(name, bytes);
        default: return read_raw(bytes);
    }
}

}  // namespace

std::optional<ElevationFormat> elevation_format(std::string_view name, std::string_view bytes) {
    if (is_png(bytes)) {
        return ElevationFormat::png;
    }
    if (is_tiff(bytes)) {
        return ElevationFormat::tiff;
    }
    const std::string lower = lower_case(name);
    if (lower.ends_with(".hgt")) {
        return ElevationFormat::hgt;
    }
    return lower.ends_with(".r16") || lower.ends_with(".raw") ? std::optional(ElevationFormat::raw) : std::nullopt;
}

glm::ivec2 elevation_size(std::string_view name, std::string_view bytes) {
    switch (required_format(name, bytes)) {
        case ElevationFormat::png: return png_size(bytes);
        case ElevationFormat::tiff: return geotiff_size(bytes);
        default: return raw_size(bytes);
    }
}

Elevation read_elevation(std::string_view name, std::string_view bytes) {
    std::optional<Elevation> land = read_with_holes(name, bytes);
    if (!land) {
        throw Error("its colours are not the heights of a Terrarium or a Mapbox tile; for its brightness, use image");
    }
    fill_holes(land->size, land->heights);
    return std::move(*land);
}

std::optional<Elevation> read_real_land(std::string_view name, std::string_view bytes) {
    std::optional<Elevation> land = read_with_holes(name, bytes);
    if (!land || !land->is_real_land) {
        return std::nullopt;
    }
    fill_holes(land->size, land->heights);
    return land;
}

bool restore_signed_metres(std::vector<float>& numbers) {
    const auto as_signed = [](int number) { return static_cast<float>(static_cast<std::int16_t>(number)); };
    std::vector<std::uint8_t> is_used(1 << 16);
    for (const float number : numbers) {
        if (!std::isnan(number)) {
            is_used[static_cast<std::size_t>(number)] = 1;
        }
    }
    // The usual marks are -32,768, -32,767, -9,999 and 65,535. The last is -1 too, so it counts only on dry land.
    int mark = 0;
    for (const int usual : {0x8000, 0x8001, 0x1'0000 - 9999, 0xffff}) {
        mark = mark == 0 && is_used[usual] != 0 ? usual : mark;
    }
    if (mark == 0) {
        return false;
    }
    const float lowest = mark == 0xffff ? 0 : -highest_peak;
    int levels = 0;
    for (int number = 0; number < std::ssize(is_used); ++number) {
        if (is_used[number] != 0 && number != mark) {
            if (as_signed(number) < lowest || as_signed(number) > highest_peak) {
                return false;
            }
            ++levels;
        }
    }
    if (levels < 3) {  // such as black, grey and white
        return false;
    }
    for (float& number : numbers) {
        const bool is_hole = std::isnan(number) || number == static_cast<float>(mark);
        number = is_hole ? no_data : as_signed(static_cast<int>(number));
    }
    return true;
}

bool could_be_metres(const std::vector<float>& heights) {
    return std::ranges::none_of(heights, [](float height) { return height < deepest_sea || height > highest_peak; }) &&
           std::ranges::any_of(heights, [](float height) { return height > 255; });
}

}  // namespace fieldstone::formats

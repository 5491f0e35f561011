// The formats with no header: SRTM's .hgt, and the .r16 or .raw of terrain tools and game engines.

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "base/bytes.h"
#include "base/text.h"
#include "formats/elevation/elevation_readers.h"
#include "formats/elevation/geodesy.h"
#include "formats/png_reader.h"

namespace fieldstone::formats {
namespace {

/// The latitude of a tile's middle. A name such as N46W122.hgt gives its south-west corner.
std::optional<double> latitude_in_name(std::string_view name) {
    const std::string file = lower_case(name.substr(name.find_last_of("/\\") + 1));
    std::string pattern = file;
    std::ranges::replace_if(
        pattern, [](char c) { return c >= '0' && c <= '9'; }, '0');
    std::ranges::replace(pattern, 's', 'n');
    std::ranges::replace(pattern, 'w', 'e');
    const std::size_t start = std::min(pattern.find("n00e000"), pattern.find("n00_e000"));
    if (start == std::string::npos) {
        return std::nullopt;
    }
    const int degrees = 10 * (file[start + 1] - '0') + (file[start + 2] - '0');
    const double middle = (file[start] == 's' ? -degrees : degrees) + 0.5;
    return std::abs(middle) < 90 ? std::optional(middle) : std::nullopt;
}

template <typename ReadNumber>
Elevation read_square(std::string_view bytes, ReadNumber read_number) {
    Elevation land{raw_size(bytes)};
    land.heights.resize(bytes.size() / 2);
    ByteReader reader(bytes);
    std::ranges::generate(land.heights, [&] { return static_cast<float>(read_number(reader)); });
    return land;
}

}  // namespace

glm::ivec2 raw_size(std::string_view bytes) {
    const auto side = static_cast<std::int64_t>(std::sqrt(static_cast<double>(bytes.size()) / 2));
    if (bytes.empty()) {
        throw Error("it is empty");
    }
    if (2 * side * side != std::ssize(bytes)) {
        throw Error(fmt::format(
            "it has {}, so it is not a square of 16-bit heights; if it was not cut off, export it as one or as a PNG",
            counted(bytes.size(), "byte")));
    }
    return picture_size(side, side);
}

Elevation read_hgt(std::string_view name, std::string_view bytes) {
    Elevation land = read_square(bytes, [](ByteReader& reader) { return reader.get<std::int16_t>(); });
    std::ranges::replace_if(
        land.heights, [](float height) { return height < deepest_sea; }, no_data);
    land.latitude = latitude_in_name(name);
    // A tile spans one degree, from the centre of its first pixel to the centre of its last.
    land.spacing = metres_per_degree(land.latitude.value_or(0)) / std::max(land.size.x - 1.0, 1.0);
    land.is_real_land = true;
    return land;
}

Elevation read_raw(std::string_view bytes) {
    Elevation land = read_square(bytes, [](ByteReader& reader) { return reader.get_little<std::uint16_t>(); });
    land.is_real_land = restore_signed_metres(land.heights) || could_be_metres(land.heights);
    return land;
}

}  // namespace fieldstone::formats

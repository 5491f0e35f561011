// Heights in a PNG: as grey, or in the colours of the Terrarium and Mapbox tiles of web maps.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

#include "formats/elevation/elevation_readers.h"
#include "formats/elevation/heightmap_reader.h"

namespace fieldstone::formats {
namespace {

/// A colour, as the number 0xrrggbb, stands for `colour / steps - depth` metres.
struct TileEncoding {
    double steps = 1;
    double depth = 0;

    /// Black, and whatever is no height of the Earth, is no data.
    [[nodiscard]] float metres(float colour) const {
        const auto height = static_cast<float>(colour / steps - depth);
        return colour > 0 && height >= deepest_sea && height <= highest_peak ? height : no_data;
    }
};

// The Earth's heights have a red from 81 to 163 in the first, and up to 2 in the second.
constexpr std::array tile_encodings{TileEncoding{256, 32'768}, TileEncoding{10, 10'000}};

/// Real tiles have a few wild pixels, so 99 in 100 must fit.
bool fits_the_earth(const std::vector<float>& colours, TileEncoding encoding) {
    const std::int64_t known = std::ranges::count_if(colours, [](float colour) { return colour > 0; });
    const std::int64_t fitting =
        std::ranges::count_if(colours, [&](float colour) { return !std::isnan(encoding.metres(colour)); });
    return 100 * fitting >= 99 * known;
}

/// Where one byte of the colour differs between neighbours, how often the next lower byte jumps.
struct Carries {
    std::int64_t changes = 0;
    std::int64_t jumps = 0;

    void count(int a, int b, int shift) {
        const auto step = [&](int by) { return std::abs((a >> by & 0xff) - (b >> by & 0xff)); };
        if (step(shift) > 0) {
            ++changes;
            jumps += step(shift - 8) >= std::max(16, 4 * step(shift)) ? 1 : 0;
        }
    }
};

/// Whether the colours are the digits of numbers. As a number rises past a multiple of 256, its lower byte jumps,
/// whereas the colours of an ordinary picture change gently, or all together.
bool looks_like_digits(const PngValues& picture) {
    Carries of_red;
    Carries of_green;
    int all_bits = 0;
    const auto width = static_cast<std::size_t>(picture.size.x);
    for (std::size_t i = 0; i < picture.values.size(); ++i) {
        const float colour = picture.values[i];
        const float left = i % width > 0 ? picture.values[i - 1] : colour;
        const float above = i >= width ? picture.values[i - width] : colour;
        for (const float neighbour : {left, above}) {
            if (colour > 0 && neighbour > 0) {
                of_red.count(static_cast<int>(colour), static_cast<int>(neighbour), 16);
                of_green.count(static_cast<int>(colour), static_cast<int>(neighbour), 8);
                all_bits |= static_cast<int>(colour);
            }
        }
    }
    const bool has_red = all_bits > 0xffff;
    const bool has_whole_metres = has_red && (all_bits & 0xff) == 0;  // Terrarium's blue is the fraction
    if (of_red.changes > 0) {
        return 4 * of_red.jumps >= of_red.changes;
    }
    return of_green.changes > 0 ? 4 * of_green.jumps >= of_green.changes || has_whole_metres : has_red;
}

}  // namespace

std::optional<Elevation> read_png_elevation(std::string_view bytes) {
    PngValues picture = read_png_values(bytes);
    Elevation land{picture.size};
    if (picture.is_grey) {
        land.is_real_land = picture.has_16_bits && restore_signed_metres(picture.values);
        land.heights = std::move(picture.values);
        return land;
    }
    for (const TileEncoding encoding : tile_encodings) {
        if (!picture.has_16_bits && fits_the_earth(picture.values, encoding)) {
            land.is_real_land = looks_like_digits(picture);
            land.heights = std::move(picture.values);
            std::ranges::for_each(land.heights, [&](float& value) { value = encoding.metres(value); });
            return land;
        }
    }
    return std::nullopt;
}

}  // namespace fieldstone::formats

#pragma once

// Files of real heights. Stored worlds hold such files, so the heights that each one gives must never change.

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include <glm/vec2.hpp>

namespace fieldstone::formats {

/// A grid of heights.
struct Elevation {
    glm::ivec2 size{};
    std::vector<float> heights;         ///< row by row from the north. Until the holes are filled, NaN is no data.
    std::optional<glm::dvec2> spacing;  ///< the metres from one column to the next, and from one row to the next
    std::optional<double> latitude;     ///< of the middle, in degrees

    /// Whether the file seems to hold metres above the sea, rather than shades that mean nothing by themselves.
    bool is_real_land = false;
};

/// No height of the Earth lies outside these, in metres.
inline constexpr float deepest_sea = -12'000;
inline constexpr float highest_peak = 9000;

enum class ElevationFormat : std::uint8_t { png, tiff, hgt, raw };

/// The format of a file, by its first 8 bytes, or else by its name, since two of the formats have no header.
[[nodiscard]] std::optional<ElevationFormat> elevation_format(std::string_view name, std::string_view bytes);

/// How messages name the formats.
inline constexpr std::string_view elevation_titles = "a PNG, a GeoTIFF, an .hgt, an .r16 or a .raw file";

// These throw `Error` with the cause, such as "it is cut off".

/// The columns and rows of a file, without decoding it. They are within the limits of a PNG.
[[nodiscard]] glm::ivec2 elevation_size(std::string_view name, std::string_view bytes);

/// The heights of a file, with its holes filled.
[[nodiscard]] Elevation read_elevation(std::string_view name, std::string_view bytes);

/// The same, or nothing for a file that does not seem to be real land, such as an ordinary picture.
[[nodiscard]] std::optional<Elevation> read_real_land(std::string_view name, std::string_view bytes);

}  // namespace fieldstone::formats

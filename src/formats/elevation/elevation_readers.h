#pragma once

// The reader of each format. Each leaves NaN where there is no data, and throws `Error` with the cause.

#include <limits>

#include "formats/elevation/elevation.h"

namespace fieldstone::formats {

inline constexpr float no_data = std::numeric_limits<float>::quiet_NaN();

/// A grey picture, or a Terrarium or Mapbox tile. Any other colour picture gives nothing.
[[nodiscard]] std::optional<Elevation> read_png_elevation(std::string_view bytes);

[[nodiscard]] glm::ivec2 geotiff_size(std::string_view bytes);
[[nodiscard]] Elevation read_geotiff(std::string_view bytes);

/// The size of a square of 16-bit numbers with no header.
[[nodiscard]] glm::ivec2 raw_size(std::string_view bytes);
[[nodiscard]] Elevation read_hgt(std::string_view name, std::string_view bytes);
[[nodiscard]] Elevation read_raw(std::string_view bytes);

/// Metres that were stored as unsigned 16-bit numbers keep their mark for no data, which then lies far from all the
/// land. If these numbers are of that kind, this turns them back into signed metres and holes, and returns true.
bool restore_signed_metres(std::vector<float>& numbers);

/// Whether heights of no stated unit could be metres: they fit the Earth, and are not shades up to 1 or 255.
[[nodiscard]] bool could_be_metres(const std::vector<float>& heights);

}  // namespace fieldstone::formats

#pragma once

#include <optional>

#include <glm/vec2.hpp>

#include "formats/elevation/tiff_input.h"

namespace fieldstone::formats {

/// What the tags of GeoTIFF and of GDAL say about a grid of heights.
struct GeoTags {
    std::optional<glm::dvec2> spacing;  ///< in metres, at the middle of the grid
    std::optional<double> latitude;
    bool starts_in_south = false;

    std::optional<double> no_data;  ///< the sample that marks a hole

    // A height in metres is `sample * scale + offset`.
    double scale = 1;
    double offset = 0;
};

/// Tags that make no sense count as missing.
[[nodiscard]] GeoTags read_geo_tags(const TiffInput& tiff, int rows);

}  // namespace fieldstone::formats

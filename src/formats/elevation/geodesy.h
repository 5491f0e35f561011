#pragma once

// Distances on the Earth. They place the pixels of real land, so they have the same bits on every processor.

#include <glm/vec2.hpp>

namespace fieldstone::formats {

/// The length of a degree of longitude, and of a degree of latitude, on the ellipsoid of WGS 84.
/// `latitude` is from -90 to 90.
[[nodiscard]] glm::dvec2 metres_per_degree(double latitude);

/// The metres on the ground for each unit of a Web Mercator map, at so many units from the equator.
[[nodiscard]] double web_mercator_scale(double northing);

}  // namespace fieldstone::formats

#include <algorithm>
#include <cmath>

#include "formats/elevation/elevation.h"
#include "fuzzer.h"

/// The first byte chooses the name, which tells the formats that have no header.
void fieldstone::fuzz::feed(std::string_view input) {
    const char* const name = input.starts_with('h') ? "S33E150.hgt" : "a.r16";
    const std::string_view bytes = input.substr(input.empty() ? 0 : 1);
    const glm::ivec2 size = formats::elevation_size(name, bytes);
    if (size.x * size.y > 1 << 16) {  // larger ones would only be slower
        return;
    }
    const formats::Elevation land = formats::read_elevation(name, bytes);
    require(land.size == size && std::ssize(land.heights) == std::int64_t{size.x} * size.y, "each pixel has a height");
    require(std::ranges::all_of(land.heights, [](float height) { return std::isfinite(height); }), "no hole is left");
    const glm::dvec2 spacing = land.spacing.value_or(glm::dvec2(1));
    require(spacing.x > 0 && spacing.y > 0 && std::isfinite(spacing.x + spacing.y), "a pixel has a size");
}

#include "exchange/maps/map_grid.h"

#include <cmath>

#include <fmt/format.h>
#include <glm/common.hpp>

#include "base/coordinates.h"
#include "base/text.h"
#include "exchange/maps/engines.h"

namespace fieldstone::exchange {
namespace {

/// A count of pixels that is this near a whole number is taken as that number.
constexpr double pixel_tolerance = 1e-6;

glm::dvec2 lengths_of(const Box& box) {
    return {1.0 + box.max.x - box.min.x, 1.0 + box.max.z - box.min.z};
}

double pixels_to_cover(double length, double stride) {
    return std::max(std::ceil(length / stride - pixel_tolerance), 1.0);
}

/// The first pixel's middle lies `inset` from the low face of block `low`.
MapGrid::Axis axis_of_pixels(int low, double length, double inset, double stride, double pixels) {
    if (pixels > MapOptions::longest_side) {
        throw Error(
            fmt::format("the map is too large: the limit is {} a side", counted(MapOptions::longest_side, "pixel")));
    }
    MapGrid::Axis axis{.first = low + inset};
    for (int pixel = 0; pixel < static_cast<int>(pixels); ++pixel) {
        const double offset = (pixel + inset / stride) * stride;
        const double inside = offset < length ? offset : length - 0.5;
        axis.middles.push_back(low + inside);
        axis.blocks.push_back(static_cast<int>(low + std::floor(inside)));
    }
    return axis;
}

/// Close up, strips end with the chunks, so that no chunk is made twice.
std::vector<Extent> strips_of(std::span<const int> zs, double stride) {
    std::vector<Extent> strips;
    for (int row = 0; row < std::ssize(zs); row = strips.back().high) {
        const auto end = stride < 2 ? std::ranges::upper_bound(zs, zs[row] | (chunk_size - 1)) : zs.end();
        strips.push_back({row, std::min(static_cast<int>(end - zs.begin()), row + chunk_size)});
    }
    return strips;
}

}  // namespace

MapGrid::MapGrid(const Box& box, const MapOptions& options)
    : stride(options.stride.value_or(std::max(stride_for(box, MapOptions::usual_longest_side), 1.0))) {
    const glm::dvec2 lengths = lengths_of(box);
    glm::dvec2 pixels(pixels_to_cover(lengths.x, stride), pixels_to_cover(lengths.y, stride));
    double inset = stride / 2;
    if (options.engine != MapOptions::Engine::none) {
        const TerrainEngine& engine = terrain_engine(options.engine);
        engine.require_shape(lengths);
        const int side = options.stride ? engine.side_for(std::max(pixels.x, pixels.y))
                                        : engine.usual_side_for(std::max(lengths.x, lengths.y));
        stride = (std::max(lengths.x, lengths.y) - 1) / (side - 1);
        pixels = glm::floor((lengths - 1.0) / stride + pixel_tolerance) + 1.0;
        inset = 0.5;
    }
    x = axis_of_pixels(box.min.x, lengths.x, inset, stride, pixels.x);
    z = axis_of_pixels(box.min.z, lengths.y, inset, stride, pixels.y);
    strips = strips_of(z.blocks, stride);
}

double stride_for(const Box& box, int pixels) {
    const glm::dvec2 lengths = lengths_of(box);
    return std::max(lengths.x, lengths.y) / pixels;
}

}  // namespace fieldstone::exchange

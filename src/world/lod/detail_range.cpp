#include "world/lod/detail_range.h"

#include <bit>
#include <cmath>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace fieldstone::world {
namespace {

Extent cells_around(double centre, double reach, int width) {
    return {static_cast<int>(std::floor((centre - reach) / width)),
            static_cast<int>(std::floor((centre + reach) / width)) + 1};
}

}  // namespace

int DetailRange::top_level() const {
    const auto widths = static_cast<unsigned>(view - 1) / (2 * chunk_size);
    return full_view < view ? std::max(static_cast<int>(std::bit_width(widths)), 1) : 0;
}

double DetailRange::radius(int level) const {
    if (level == top_level()) {
        return view;
    }
    const double least = std::max(full_view, level >= 2 ? least_radius_of_level_2 : 0);
    return level == 0 ? full_view : std::min<double>(std::max(detail * (2 << level), least), view);
}

double DetailRange::distance_to(TilePos tile) const {
    const glm::dvec3 low = corner_of(tile.corner_of({0, 0}));
    const glm::dvec3 gap = eye - glm::clamp(eye, low, low + static_cast<double>(tile.width()));
    return std::sqrt(gap.x * gap.x + gap.z * gap.z);
}

bool DetailRange::is_within(ChunkPos chunk, double distance) const {
    const glm::dvec3 low = corner_of(origin_of(chunk));
    const glm::dvec3 gap = eye - glm::clamp(eye, low, low + double{chunk_size});
    return glm::dot(gap, gap) < distance * distance;
}

Extent DetailRange::storeys_within(TilePos tile, double distance) const {
    const double across = distance_to(tile);
    return across < distance ? cells_around(eye.y, std::sqrt(distance * distance - across * across), tile.width())
                             : Extent();
}

Extent DetailRange::deepest(int level) const {
    return cells_around(eye.y, radius(level), chunk_size << level);
}

std::vector<TilePos> DetailRange::roots() const {
    const int level = top_level();
    const Extent xs = cells_around(eye.x, view, chunk_size << level);
    const Extent zs = cells_around(eye.z, view, chunk_size << level);
    std::vector<TilePos> tiles;
    for (int z = zs.low; level > 0 && z < zs.high; ++z) {
        for (int x = xs.low; x < xs.high; ++x) {
            if (!wanted({level, x, z}).is_empty()) {
                tiles.push_back({level, x, z});
            }
        }
    }
    return tiles;
}

}  // namespace fieldstone::world

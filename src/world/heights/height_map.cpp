#include "world/heights/height_map.h"

#include <algorithm>

#include <glm/common.hpp>

namespace fieldstone::world {
namespace {

/// The levels whose hollows count as valleys. Each adds the hollows of about its own width.
constexpr Extent levels_of_valleys{2, 9};
constexpr float occlusion_per_slope = 0.75f;

/// A tile knows only the heights near the eye, so a coarser column may show that there is more above or below them.
/// `leeway` is how far two levels may disagree about one surface.
ColumnHeights completed(const ColumnHeights& own, Extent known, const ColumnHeights& coarse, int leeway) {
    const int cover = coarse.cover > known.high + leeway ? coarse.cover : own.cover;
    if (coarse.top() > known.high + leeway) {
        return coarse.overhang_low > known.high - leeway && own.ground != ColumnHeights::none
                   ? ColumnHeights{own.ground, coarse.overhang_low, coarse.overhang_high, cover}
                   : coarse;
    }
    if (own.top() == ColumnHeights::none && coarse.top() < known.low + leeway) {
        return {coarse.ground, coarse.overhang_low, coarse.overhang_high, std::max(cover, coarse.cover)};
    }
    return {own.ground, own.overhang_low, own.overhang_high, cover};
}

}  // namespace

MapSquare MapSquare::around(BlockPos place, int level, int side) {
    const glm::ivec2 middle = ((glm::ivec2(place.x, place.z) >> level) + chunk_size / 2) & -chunk_size;
    return {level, side, middle - side / 2};
}

void HeightMap::assemble(const MapSquare& square, std::span<const HeightTile* const> tiles, const HeightMap* coarser) {
    square_ = square;
    columns_.resize(static_cast<std::size_t>(square.side) * square.side);
    occlusions_.resize(columns_.size());
    if (coarser != nullptr) {
        inherit(*coarser);
    } else {
        std::ranges::fill(columns_, ColumnHeights());
        std::ranges::fill(occlusions_, 0.0f);
    }
    for (const HeightTile* const tile : tiles) {
        paste(*tile);
    }
    if (levels_of_valleys.contains(square.level)) {
        add_own_occlusion();
    }
}

/// A cell's middle lies a quarter of the way from its parent's middle to that of one of the parent's neighbours.
void HeightMap::inherit(const HeightMap& coarser) {
    const int side = square_.side;
    for (int z = 0; z < side; ++z) {
        const int first_parent = coarser.square_.slot((square_.first + glm::ivec2(0, z)) >> 1);
        for (int x = 0; x < side; ++x) {
            const int parent = first_parent + x / 2;
            const auto blended_along_x = [&](int slot) {
                return glm::mix(coarser.occlusions_[slot], coarser.occlusions_[slot + x % 2 * 2 - 1], 0.25f);
            };
            columns_[z * side + x] = coarser.columns_[parent];
            occlusions_[z * side + x] =
                glm::mix(blended_along_x(parent), blended_along_x(parent + (z % 2 * 2 - 1) * side), 0.25f);
        }
    }
}

/// A finer tile is sampled in the middle of each cell.
void HeightMap::paste(const HeightTile& tile) {
    const int finer_by = square_.level - tile.position().level;
    const glm::ivec2 first = glm::ivec2(tile.position().x, tile.position().z) * chunk_size >> finer_by;
    const int leeway = 8 << square_.level;
    for (int z = 0; z < chunk_size >> finer_by; ++z) {
        for (int x = 0; x < chunk_size >> finer_by; ++x) {
            ColumnHeights& column = columns_[square_.slot(first + glm::ivec2(x, z))];
            const glm::ivec2 cell = (glm::ivec2(x, z) << finer_by) + (1 << finer_by) / 2;
            column = completed(tile.at(cell), tile.known(), column, leeway);
        }
    }
}

/// The mean slope up to a cell's eight neighbours. Each counts up to 45 degrees, so that a tower makes no valley.
void HeightMap::add_own_occlusion() {
    const int side = square_.side;
    const int width = 1 << square_.level;
    const float per_block = occlusion_per_slope / static_cast<float>(8 * width);
    for (int z = 1; z + 1 < side; ++z) {
        for (int slot = z * side + 1; slot + 1 < (z + 1) * side; ++slot) {
            const int here = columns_[slot].cover;
            int rises = 0;
            for (const int step : {-side - 1, -side, -side + 1, -1, 1, side - 1, side, side + 1}) {
                const int there = columns_[slot + step].cover;
                rises += std::min(here, there) == ColumnHeights::none ? 0 : std::clamp(there - here, -width, width);
            }
            occlusions_[slot] += per_block * static_cast<float>(rises);
        }
    }
}

std::optional<int> HeightMap::valley_floor() const {
    constexpr std::size_t sparseness = 37;
    std::vector<int> heights;
    for (std::size_t slot = 0; slot < columns_.size(); slot += sparseness) {
        if (columns_[slot].cover != ColumnHeights::none) {
            heights.push_back(columns_[slot].cover);
        }
    }
    if (heights.empty()) {
        return std::nullopt;
    }
    const auto tenth = heights.begin() + std::ssize(heights) / 10;
    std::ranges::nth_element(heights, tenth);
    return *tenth;
}

}  // namespace fieldstone::world

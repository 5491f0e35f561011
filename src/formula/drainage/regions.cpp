#include "formula/drainage/regions.h"

#include <algorithm>

#include "formula/drainage/routing.h"

namespace fieldstone::formula {
namespace {

constexpr std::size_t least_coarse_sea = 256;

/// Far from any sea, the lowest cell of each tile takes its place.
std::vector<int> lowest_of_tiles(const NodeGrid& grid, glm::ivec2 middle_tile) {
    std::vector<int> lowest;
    for_each_cell(middle_tile - 1, middle_tile + 1, [&](glm::ivec2 tile) {
        const glm::ivec2 first = corner_of_tile(tile);
        int best = grid.node_at(first);
        for_each_cell(first, first + (tile_coarse_cells - 1), [&](glm::ivec2 cell) {
            best = grid.heights()[grid.node_at(cell)] < grid.heights()[best] ? grid.node_at(cell) : best;
        });
        lowest.push_back(best);
    });
    return lowest;
}

}  // namespace

RegionMap map_regions(glm::ivec2 tile, std::uint64_t seed, const HeightSource& source) {
    constexpr int side = 3 * tile_coarse_cells;
    const glm::ivec2 first = corner_of_tile(tile - 1);
    NodeGrid grid(first - 1, glm::ivec2(side + 2), coarse_side);
    for_each_cell(first, first + (side - 1), [&](glm::ivec2 cell) { grid.add_member(grid.node_at(cell)); });
    grid.survey(seed, source);

    const std::vector<int> sea = find_open_sea(grid, least_coarse_sea);
    std::vector<int> mouths =
        route_water(grid, grid.heights(), sea.empty() ? lowest_of_tiles(grid, tile) : sea, 0).receivers;

    RegionMap map;
    auto* entry = map.data();
    for_each_cell(first + tile_coarse_cells, first + (2 * tile_coarse_cells - 1), [&](glm::ivec2 cell) {
        int& mouth = mouths[grid.node_at(cell)];
        while (mouths[mouth] != mouth) {
            mouth = mouths[mouth];
        }
        *entry++ = tile_of(grid.cell_of(mouth)) - tile;
    });
    return map;
}

}  // namespace fieldstone::formula

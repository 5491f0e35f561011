#include "formula/drainage/river_network.h"

#include <glm/common.hpp>

namespace fieldstone::formula {

RiverNetwork::RiverNetwork(const DrainageSettings& settings) : settings_(settings) {
    limit_cache(usual_cache_bytes);
}

std::shared_ptr<const RiverSheet> RiverNetwork::sheet(glm::ivec2 square, const HeightSource& source) {
    return sheets_.get(square, [&] {
        std::shared_ptr<const RiverSheet> sheet = make_sheet(square, source);
        return std::pair(sheet, sheet ? sizeof(RiverSheet) : 0);
    });
}

std::size_t RiverNetwork::cache_bytes() const {
    return maps_.bytes() + regions_.bytes() + sheets_.bytes();
}

void RiverNetwork::limit_cache(std::size_t bytes) {
    maps_.set_limit(bytes / 64);
    regions_.set_limit(bytes / 64 * 31);
    sheets_.set_limit(bytes / 2);
}

template <typename Visit>
void RiverNetwork::for_each_owner(glm::ivec2 first, glm::ivec2 last, const HeightSource& source, Visit visit) {
    for_each_cell(tile_of(first), tile_of(last), [&](glm::ivec2 tile) {
        const auto map = maps_.get(tile, [&] {
            return std::pair(std::make_shared<const RegionMap>(map_regions(tile, settings_.seed, source)),
                             sizeof(RegionMap));
        });
        const glm::ivec2 corner = corner_of_tile(tile);
        for_each_cell(glm::max(first, corner), glm::min(last, corner + (tile_coarse_cells - 1)), [&](glm::ivec2 cell) {
            visit(cell, tile + glm::ivec2((*map)[(cell.y - corner.y) * tile_coarse_cells + cell.x - corner.x]));
        });
    });
}

RiverNetwork::Region RiverNetwork::make_region(glm::ivec2 tile, const HeightSource& source) {
    constexpr int side = coarse_side;
    std::vector<glm::ivec2> owned;
    glm::ivec2 low(extent);
    glm::ivec2 high(-extent);
    for_each_owner(corner_of_tile(tile - 1), corner_of_tile(tile + 2) - 1, source,
                   [&](glm::ivec2 cell, glm::ivec2 owner) {
                       if (owner == tile) {
                           owned.push_back(cell);
                           low = glm::min(low, cell);
                           high = glm::max(high, cell);
                       }
                   });
    NodeGrid grid(low * side - 1, (high - low + 1) * side + 2, /*scale=*/1);
    for (const glm::ivec2 coarse : owned) {
        for_each_cell(coarse * side, coarse * side + (side - 1),
                      [&](glm::ivec2 cell) { grid.add_member(grid.node_at(cell)); });
    }
    grid.survey(settings_.seed, source);
    return shape_streams(grid, incise(grid, settings_), settings_);
}

std::shared_ptr<const RiverSheet> RiverNetwork::make_sheet(glm::ivec2 square, const HeightSource& source) {
    constexpr int last = RiverSheet::cells - 1 + RiverSheet::rim;
    const glm::ivec2 corner = square * RiverSheet::cells;
    std::vector<glm::ivec2> owners;
    for_each_owner(floor_divide(corner - RiverSheet::rim, coarse_side), floor_divide(corner + last, coarse_side),
                   source, [&](glm::ivec2 /*cell*/, glm::ivec2 owner) {
                       if (std::ranges::find(owners, owner) == owners.end()) {
                           owners.push_back(owner);
                       }
                   });
    std::shared_ptr<RiverSheet> sheet;
    for (const glm::ivec2 owner : owners) {
        const auto region = regions_.get(owner, [&] {
            auto made = std::make_shared<const Region>(make_region(owner, source));
            return std::pair(made, made->capacity() * sizeof(PlacedStream));
        });
        for (const PlacedStream& placed : *region) {
            const glm::ivec2 cell = placed.cell - corner;
            if (std::min(cell.x, cell.y) >= -RiverSheet::rim && std::max(cell.x, cell.y) <= last) {
                sheet = sheet ? sheet : std::make_shared<RiverSheet>();
                sheet->block = static_cast<float>(1 / settings_.cell);
                Stream& stream = sheet->streams[RiverSheet::slot(cell.x, cell.y)] = placed.stream;
                stream.x += static_cast<float>(cell.x);
                stream.z += static_cast<float>(cell.y);
            }
        }
    }
    return sheet;
}

}  // namespace fieldstone::formula

#include "formats/minecraft/world_writing/biomes.h"

#include <numeric>

namespace fieldstone::formats::world_writing {
namespace {

struct Biome {
    std::string_view name;
    double temperature;
    const Biome* warmer;  ///< what takes its place where it would be too cold
};

namespace biome {
constexpr Biome savanna{"minecraft:savanna", 2, nullptr};
constexpr Biome desert{"minecraft:desert", 2, nullptr};
constexpr Biome badlands{"minecraft:badlands", 2, nullptr};
constexpr Biome stony_peaks{"minecraft:stony_peaks", 1, &savanna};
constexpr Biome jungle{"minecraft:jungle", 0.95, &stony_peaks};
constexpr Biome plains{"minecraft:plains", 0.8, &stony_peaks};
constexpr Biome beach{"minecraft:beach", 0.8, &desert};
constexpr Biome forest{"minecraft:forest", 0.7, &plains};
constexpr Biome dark_forest{"minecraft:dark_forest", 0.7, &plains};
constexpr Biome birch_forest{"minecraft:birch_forest", 0.6, &forest};
constexpr Biome cherry_grove{"minecraft:cherry_grove", 0.5, &forest};
constexpr Biome river{"minecraft:river", 0.5, &plains};
constexpr Biome ocean{"minecraft:ocean", 0.5, &plains};
constexpr Biome deep_ocean{"minecraft:deep_ocean", 0.5, &plains};
constexpr Biome taiga{"minecraft:taiga", 0.25, &forest};
constexpr Biome frozen_river{"minecraft:frozen_river", 0, &river};
constexpr Biome frozen_ocean{"minecraft:frozen_ocean", 0, &ocean};
constexpr Biome snowy_plains{"minecraft:snowy_plains", 0, &taiga};
constexpr Biome snowy_slopes{"minecraft:snowy_slopes", -0.3, &taiga};
constexpr Biome snowy_taiga{"minecraft:snowy_taiga", -0.5, &taiga};
}  // namespace biome

constexpr double freezing_point = 0.15;

// The game's air grows colder above some height. From 1.21.2 on, that height is lower in a flat world such as ours.
constexpr int cooling_starts = 80;
constexpr int cooling_starts_when_flat = -46;

bool freezes(const Biome& biome, int top, int start_of_cooling) {
    constexpr double cooling_per_block = 0.00125;
    constexpr int noise = 8;
    return biome.temperature - cooling_per_block * std::max(top + 1 + noise - start_of_cooling, 0) < freezing_point;
}

/// The cells around one cell, up to `biome_cells` away.
class Vicinity {
public:
    Vicinity(const std::array<const CoverMap*, 9>& around, glm::ivec2 cell) : around_(around), cell_(cell) {}

    [[nodiscard]] const CoverCell& at(glm::ivec2 offset) const {
        const glm::ivec2 place = cell_ + offset + biome_cells;
        const glm::ivec2 column = place / biome_cells;
        const glm::ivec2 within = place % biome_cells;
        return (*around_[3 * column.y + column.x])[within.y * biome_cells + within.x];
    }

    /// The sum of the counts, and the highest water, within some cells.
    [[nodiscard]] CoverCell within(int reach) const {
        CoverCell sum;
        for (int z = -reach; z <= reach; ++z) {
            for (int x = -reach; x <= reach; ++x) {
                const CoverCell& cell = at({x, z});
                std::ranges::transform(sum.counts, cell.counts, sum.counts.begin(), std::plus<>());
                sum.water_top = std::max(sum.water_top, cell.water_top);
            }
        }
        return sum;
    }

    [[nodiscard]] bool is_between_banks() const {
        constexpr std::array<glm::ivec2, 4> steps{{{1, 0}, {0, 1}, {1, 1}, {1, -1}}};
        return std::ranges::any_of(steps, [&](glm::ivec2 step) { return has_bank(step) && has_bank(-step); });
    }

private:
    [[nodiscard]] bool has_bank(glm::ivec2 step) const {
        for (int steps = 1; steps <= biome_cells; ++steps) {
            const Cover cover = at(steps * step).commonest;
            if (cover != Cover::water && cover != Cover::ice) {
                return cover != Cover::none;
            }
        }
        return false;
    }

    const std::array<const CoverMap*, 9>& around_;
    glm::ivec2 cell_;
};

int count_of(const CoverCell& cell, Cover cover) {
    return cell.counts[static_cast<std::size_t>(cover)];
}

/// Null where there are too few trees for a wood.
const Biome* wood_in(const CoverCell& land) {
    constexpr std::array woods{&biome::forest, &biome::birch_forest, &biome::taiga,      &biome::cherry_grove,
                               &biome::jungle, &biome::savanna,      &biome::dark_forest};
    const auto crowns = std::span(land.counts).last(woods.size());
    const int shaded = std::accumulate(crowns.begin(), crowns.end(), 0);
    const int all = std::accumulate(land.counts.begin() + 1, land.counts.end(), 0);
    return 8 * shaded > all ? woods[std::ranges::max_element(crowns) - crowns.begin()] : nullptr;
}

const Biome& biome_of_land(const Vicinity& vicinity) {
    constexpr int high_land = 100;
    const CoverCell& cell = vicinity.at({0, 0});
    const CoverCell nearby = vicinity.within(3);
    const Biome* const wood = wood_in(nearby);
    const bool is_under_something = cell.commonest >= Cover::harmful;
    const auto lies_on = [&](Cover ground) {
        return is_under_something ? count_of(nearby, ground) > count_of(nearby, Cover::plain)
                                  : cell.commonest == ground;
    };
    if (lies_on(Cover::snow)) {
        return wood != nullptr ? biome::snowy_taiga : cell.top >= high_land ? biome::snowy_slopes : biome::snowy_plains;
    }
    if (lies_on(Cover::sand)) {
        return count_of(vicinity.within(biome_cells), Cover::water) > 0 ? biome::beach : biome::desert;
    }
    if (lies_on(Cover::terracotta)) {
        return biome::badlands;
    }
    if (wood != nullptr) {
        return *wood;
    }
    return lies_on(Cover::rock) && cell.top >= high_land ? biome::stony_peaks : biome::plains;
}

const Biome& likest_biome(const Vicinity& vicinity) {
    constexpr int deep_water = 30;
    const CoverCell& cell = vicinity.at({0, 0});
    switch (cell.commonest) {
        case Cover::none: return biome::plains;
        case Cover::ice: return vicinity.is_between_banks() ? biome::frozen_river : biome::frozen_ocean;
        case Cover::water:
            return vicinity.is_between_banks()      ? biome::river
                   : cell.water_depth >= deep_water ? biome::deep_ocean
                                                    : biome::ocean;
        default: return biome_of_land(vicinity);
    }
}

/// The game blurs a biome into the next cell, so no water there may freeze either.
const Biome& biome_for(const Vicinity& vicinity) {
    const Biome* biome = &likest_biome(vicinity);
    const int water_top = vicinity.within(1).water_top;
    const auto is_too_cold = [&](const Biome& it) {
        return (it.temperature >= freezing_point && freezes(it, vicinity.at({0, 0}).top, cooling_starts)) ||
               (water_top != WorldColumn::nothing && freezes(it, water_top, cooling_starts_when_flat));
    };
    while (biome->warmer != nullptr && is_too_cold(*biome)) {
        biome = biome->warmer;
    }
    return *biome;
}

}  // namespace

CoverMap cover_map_of(const WorldColumn& column) {
    CoverMap cells;
    for (int z = 0; z < chunk_size; ++z) {
        for (int x = 0; x < chunk_size; ++x) {
            CoverCell& cell = cells[z / biome_cell_size * biome_cells + x / biome_cell_size];
            const int top = column.top(surface::cover, x, z);
            ++cell.counts[static_cast<std::size_t>(column.cover(x, z))];
            cell.top = std::max(cell.top, top);
            if (column.cover(x, z) == Cover::water) {
                cell.water_top = std::max(cell.water_top, top);
                cell.water_depth = std::max(cell.water_depth, top - column.top(surface::ocean_floor, x, z));
            }
        }
    }
    for (CoverCell& cell : cells) {
        cell.counts[0] = 0;
        cell.commonest = static_cast<Cover>(std::ranges::max_element(cell.counts) - cell.counts.begin());
    }
    return cells;
}

BiomeMap biomes_amid(const std::array<const CoverMap*, 9>& around) {
    BiomeMap names;
    for (int z = 0; z < biome_cells; ++z) {
        for (int x = 0; x < biome_cells; ++x) {
            names[z * biome_cells + x] = biome_for(Vicinity(around, {x, z})).name;
        }
    }
    return names;
}

}  // namespace fieldstone::formats::world_writing

#include "world/relief/relief_paint.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace fieldstone::world {
namespace {

/// The slot of each group. Greedy colouring gives a group the slot with which it shares the shortest border, so where
/// more paints meet than there are slots, the least of the borders turns soft.
std::map<int, int> slots_of(const terrain::Paints& columns) {
    std::map<int, std::map<int, int>> borders;
    for (int cell = 0; cell < formula::layer_cells; ++cell) {
        terrain::for_each_neighbour(cell, [&](int other, glm::ivec2 /*step*/) {
            if (columns[other].group != columns[cell].group) {
                ++borders[columns[cell].group][columns[other].group];
            }
        });
    }
    std::map<int, int> slots;
    for (const auto& [group, lengths] : borders) {
        std::array<int, ReliefPaint::slots> shared{};
        for (const auto& [other, length] : lengths) {
            if (const auto found = slots.find(other); found != slots.end()) {
                shared.at(found->second) += length;
            }
        }
        slots[group] = static_cast<int>(std::ranges::min_element(shared) - shared.begin());
    }
    return slots;
}

/// Tree rules often pick their sites by a hash, so a forest is the weighted mean of a cell and its neighbours.
void spread_forest(const terrain::Paints& columns, const terrain::Heights& water, int cell, ReliefPaint& paint) {
    float most = 0;
    const auto add = [&](int other, glm::ivec2 step) {
        const auto weight = static_cast<float>((2 - std::abs(step.x)) * (2 - std::abs(step.y))) / 16;
        const float share = std::isnan(water[other]) ? weight * columns[other].forest : 0;
        paint.forest += share;
        paint.leaves = share > most ? columns[other].leaves : paint.leaves;
        most = std::max(most, share);
    };
    add(cell, {0, 0});
    terrain::for_each_neighbour(cell, add);
}

}  // namespace

std::vector<ReliefPaint> relief_paints(const terrain::Paints& columns, const terrain::Heights& water) {
    std::map<int, int> slots = slots_of(columns);
    const bool has_forest = std::ranges::any_of(columns, [](const auto& column) { return column.forest > 0; });
    std::vector<ReliefPaint> paints(columns.size());
    for (int cell = 0; cell < formula::layer_cells; ++cell) {
        paints[cell] = {columns[cell].block, slots[columns[cell].group], columns[cell].clearance};
        if (has_forest) {
            spread_forest(columns, water, cell, paints[cell]);
        }
    }
    return paints;
}

}  // namespace fieldstone::world

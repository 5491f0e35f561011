// Stream power, solved implicitly from the mouths upwards: Braun and Willett, "A very efficient O(n), implicit and
// parallel method to solve the stream power equation" (2013).

#include "formula/drainage/incision.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <queue>

#include "base/hash.h"

namespace fieldstone::formula {
namespace {

/// Each round routes water over the valleys of the round before, so large rivers capture their neighbours.
constexpr int rounds = 4;

/// No stream is made steeper than this, so that it still has a valley between sides of `talus_slope`.
constexpr float steepest_stream = 0.54f;

constexpr std::size_t least_open_sea = 2048;
constexpr float pond_depth = 0.05f;

/// Sums a cell for each node down the routes. Each node in a hollow passes on only a share of what it has.
std::vector<float> accumulate(const Routing& routing, const std::vector<bool>& is_hollow, float share) {
    std::vector<float> sums(routing.receivers.size(), 1);
    for (auto next = routing.order.rbegin(); next != routing.order.rend(); ++next) {
        const int node = *next;
        if (const int receiver = routing.receivers[node]; receiver != node) {
            sums[receiver] += is_hollow[node] ? sums[node] * share : sums[node];
        }
    }
    return sums;
}

/// The highest that each node's bed may lie. Beyond the grid's border there is no dam, so no lake may reach it.
std::vector<float> bed_ceilings(const NodeGrid& grid, const Routing& routing) {
    std::vector<float> ceilings(grid.size(), std::numeric_limits<float>::infinity());
    for (auto next = routing.order.rbegin(); next != routing.order.rend(); ++next) {
        const int node = *next;
        if (grid.is_on_border(node)) {
            ceilings[node] = std::min(ceilings[node], std::max(grid.heights()[node], 0.0f));
        }
        ceilings[routing.receivers[node]] = std::min(ceilings[routing.receivers[node]], ceilings[node]);
    }
    return ceilings;
}

/// The lowest that each node's bed may lie. Two regions agree only on the uncut land, so both stay near that at their
/// border, or a cliff would stand between them.
std::vector<float> bed_floors(const NodeGrid& grid) {
    constexpr float deepest_at_border = 0.9f;
    std::vector<float> floors(grid.size(), 0);
    std::priority_queue<std::pair<float, int>> waiting;
    const auto raise = [&](int node, float floor) {
        if (floor = std::min(floor, grid.heights()[node]); floor > floors[node]) {
            waiting.emplace(floors[node] = floor, node);
        }
    };
    for (const int node : grid.members()) {
        raise(node, grid.is_on_border(node) ? grid.heights()[node] - deepest_at_border : 0);
    }
    while (!waiting.empty()) {
        const int node = waiting.top().second;
        waiting.pop();
        grid.for_each_link(
            node, [&](NodeGrid::Link link) { raise(link.node, floors[node] - steepest_stream * link.length); });
    }
    return floors;
}

/// The beds after one step from the land's own heights.
std::vector<float> cut_beds(const NodeGrid& grid, const Routing& routing, std::span<const float> floors,
                            std::span<const float> powers, float cut) {
    const std::vector<float>& heights = grid.heights();
    const std::vector<float> ceilings = bed_ceilings(grid, routing);
    std::vector<float> beds = heights;
    std::vector<float> levels = routing.levels;
    for (const int node : routing.order) {
        const int receiver = routing.receivers[node];
        if (receiver == node) {
            continue;
        }
        if (const float above = heights[node] - levels[receiver]; above > 0) {
            const float length = grid.distance(node, receiver);
            const float pull = cut * 0.8f * (powers[node] - 0.5f) / length;
            beds[node] = levels[receiver] + above / (1 + pull);
            grid.for_each_link(node, [&](NodeGrid::Link link) {
                const float most_rise = std::max(steepest_stream * link.length, heights[node] - heights[link.node]);
                beds[node] = std::min(beds[node], levels[link.node] + most_rise);
            });
            beds[node] = std::min(std::max(beds[node], floors[node]), ceilings[node]);
        }
        levels[node] = std::max(beds[node], levels[receiver]);
    }
    return beds;
}

/// On an even slope all streams would run side by side. Some roughness in the first round makes them meet.
std::vector<float> roughened(const NodeGrid& grid, std::uint64_t seed) {
    std::vector<float> beds = grid.heights();
    for (const int node : grid.members()) {
        float relief = 1e-4f;
        grid.for_each_link(node, [&](NodeGrid::Link link) {
            relief = std::max(relief, std::abs(grid.heights()[link.node] - grid.heights()[node]));
        });
        const glm::ivec2 cell = grid.cell_of(node);
        beds[node] += beds[node] < 0 ? 0 : relief * static_cast<float>(to_unit(hash_of(seed, cell.y, cell.x, 1)));
    }
    return beds;
}

/// Rivers go on through the sea's outermost nodes, since a bar or a spit may lie between those.
std::vector<int> find_offshore_sea(const NodeGrid& grid) {
    std::vector<int> sea = find_open_sea(grid, least_open_sea);
    std::erase_if(sea, [&](int node) {
        bool is_coastal = false;
        grid.for_each_link(node, [&](NodeGrid::Link link) { is_coastal |= grid.heights()[link.node] >= 0; });
        return is_coastal && !grid.is_on_border(node);
    });
    return sea;
}

}  // namespace

IncisedLand incise(const NodeGrid& grid, const DrainageSettings& settings) {
    const std::vector<int> sea = find_offshore_sea(grid);

    // A lake traps the gravel that its outflow would cut with, and so keeps its sill.
    const std::vector<float> filled = route_water(grid, grid.heights(), sea, pond_depth).levels;
    std::vector<bool> is_hollow(grid.size());
    for (const int node : grid.members()) {
        is_hollow[node] = filled[node] > std::max(grid.heights()[node], 0.0f) + pond_depth;
    }

    const std::vector<float> floors = bed_floors(grid);
    IncisedLand land{route_water(grid, roughened(grid, settings.seed), sea, pond_depth)};
    for (int round = 0; round < rounds; ++round) {
        land.beds =
            cut_beds(grid, land.routing, floors, accumulate(land.routing, is_hollow, 1 - settings.lakes), settings.cut);
        land.routing = route_water(grid, land.beds, sea, pond_depth);
    }
    land.catchments = accumulate(land.routing, is_hollow, 1);
    return land;
}

}  // namespace fieldstone::formula

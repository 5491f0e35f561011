// Priority flood: Barnes, Lehman and Mulla, "Priority-Flood: An Optimal Depression-Filling and Watershed-Labeling
// Algorithm" (2014). Nodes wait by their own height rather than the water's, so a route follows a lake's deepest line.

#include "formula/drainage/routing.h"

#include <algorithm>
#include <bit>
#include <queue>

namespace fieldstone::formula {
namespace {

constexpr int unreached = -1;

/// Orders nodes by height, and then by position.
std::uint64_t flood_key(float height, int node) {
    const auto bits = std::bit_cast<std::uint32_t>(height + 0.0f);
    const std::uint32_t ordered = (bits >> 31) != 0 ? ~bits : bits | 0x8000'0000U;
    return std::uint64_t{ordered} << 32 | static_cast<std::uint32_t>(node);
}

class Flood {
public:
    Flood(const NodeGrid& grid, std::span<const float> beds)
        : grid_(grid),
          beds_(beds),
          routing_{{}, std::vector(grid.size(), unreached), std::vector<float>(grid.size())},
          is_settled_(grid.size()) {}

    void spread_from(std::span<const int> outlets, float pond_depth) {
        for (const int node : outlets) {
            routing_.receivers[node] = node;
            routing_.levels[node] = std::max(beds_[node] + pond_depth, 0.0f);
            is_settled_[node] = 1;
        }
        std::ranges::for_each(outlets, [&](int node) { reach_neighbours(node); });
        while (!shore_.empty()) {
            const auto node = static_cast<int>(shore_.top() & 0xffff'ffff);
            shore_.pop();
            settle(node);
            reach_neighbours(node);
        }
    }

    /// Floods what is left, each piece from its lowest node.
    Routing finish(float pond_depth) && {
        std::vector<std::uint64_t> left;
        for (const int node : grid_.members()) {
            if (is_settled_[node] == 0) {
                left.push_back(flood_key(beds_[node], node));
            }
        }
        std::ranges::sort(left);
        for (const std::uint64_t key : left) {
            if (const auto node = static_cast<int>(key & 0xffff'ffff); is_settled_[node] == 0) {
                routing_.order.push_back(node);
                spread_from({&node, 1}, pond_depth);
            }
        }
        return std::move(routing_);
    }

private:
    void reach_neighbours(int node) {
        grid_.for_each_link(node, [&](NodeGrid::Link link) {
            if (routing_.receivers[link.node] == unreached) {
                routing_.receivers[link.node] = node;
                shore_.push(flood_key(beds_[link.node], link.node));
            }
        });
    }

    void settle(int node) {
        const float level = std::max(beds_[node], routing_.levels[routing_.receivers[node]]);
        float steepest = 0;
        grid_.for_each_link(node, [&](NodeGrid::Link link) {
            const float slope = (beds_[node] - routing_.levels[link.node]) / link.length;
            if (is_settled_[link.node] != 0 && slope > steepest) {
                steepest = slope;
                routing_.receivers[node] = link.node;
            }
        });
        routing_.levels[node] = level;
        routing_.order.push_back(node);
        is_settled_[node] = 1;
    }

    const NodeGrid& grid_;
    std::span<const float> beds_;
    Routing routing_;
    std::vector<std::uint8_t> is_settled_;
    std::priority_queue<std::uint64_t, std::vector<std::uint64_t>, std::greater<>> shore_;
};

}  // namespace

std::vector<int> find_open_sea(const NodeGrid& grid, std::size_t least_nodes) {
    std::vector<int> sea;
    std::vector<bool> is_seen(grid.size());
    const auto enter = [&](int node) {
        if (grid.heights()[node] < 0 && !is_seen[node]) {
            is_seen[node] = true;
            sea.push_back(node);
        }
    };
    for (const int start : grid.members()) {
        const std::size_t first = sea.size();
        bool reaches_border = false;
        enter(start);
        for (std::size_t next = first; next < sea.size(); ++next) {
            reaches_border = reaches_border || grid.is_on_border(sea[next]);
            grid.for_each_link(sea[next], [&](NodeGrid::Link link) { enter(link.node); });
        }
        if (!reaches_border && sea.size() - first < least_nodes) {
            sea.resize(first);
        }
    }
    return sea;
}

Routing route_water(const NodeGrid& grid, std::span<const float> beds, std::span<const int> outlets, float pond_depth) {
    Flood flood(grid, beds);
    flood.spread_from(outlets, 0);
    return std::move(flood).finish(pond_depth);
}

}  // namespace fieldstone::formula

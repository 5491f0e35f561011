// Priority flood: Barnes, Lehman and Mulla, "Priority-Flood: An Optimal Depression-Filling and Watershed-Labeling
// Algorithm" (2014). Nodes wait by their own height rather than the water's, so a route follows a lake's deepest line.

#include "formula/drainage/routing.h"

#include <algorithm>
#include <bit>
#include <limits>
#include <numeric>
#include <queue>

namespace fieldstone::formula {
namespace {

/// A pond is no deeper than lets it cover this many nodes, or it would flood a plain.
constexpr std::size_t most_pond_nodes = 24;

constexpr int unreached = -1;
constexpr float unsettled = std::numeric_limits<float>::max();

/// Orders nodes by height, and then by position.
std::uint64_t flood_key(float height, int node) {
    const auto bits = std::bit_cast<std::uint32_t>(height + 0.0f);
    const std::uint32_t ordered = (bits >> 31) != 0 ? ~bits : bits | 0x8000'0000U;
    return std::uint64_t{ordered} << 32 | static_cast<std::uint32_t>(node);
}

/// Sorts keys whose nodes are in order already, a byte of their heights at a time.
void sort_by_height(std::vector<std::uint64_t>& keys) {
    std::vector<std::uint64_t> sorted(keys.size());
    for (int shift = 32; shift < 64; shift += 8) {
        std::array<std::uint32_t, 256> starts{};
        for (const std::uint64_t key : keys) {
            ++starts[key >> shift & 0xff];
        }
        std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
        for (const std::uint64_t key : keys) {
            sorted[starts[key >> shift & 0xff]++] = key;
        }
        keys.swap(sorted);
    }
}

int node_of(std::uint64_t key) {
    return static_cast<int>(key & 0xffff'ffff);
}

/// Settles the lowest node that the water has reached, again and again. Most nodes are reached before their turn in
/// order of height, so only those of hollows need a heap.
class Flood {
public:
    Flood(const NodeGrid& grid, std::span<const float> beds)
        : grid_(grid),
          beds_(beds),
          routing_{{}, std::vector(grid.size(), unreached), std::vector(grid.size(), unsettled)} {}

    Routing run(std::span<const int> outlets, float pond_depth) && {
        std::ranges::for_each(outlets, [&](int node) { end_at(node, 0); });
        std::ranges::for_each(outlets, [&](int node) { reach_neighbours(node); });
        std::vector<std::uint64_t> keys;
        for (int node = 0; node < grid_.size(); ++node) {
            if (grid_.is_member(node) && routing_.levels[node] == unsettled) {
                keys.push_back(flood_key(beds_[node], node));
            }
        }
        sort_by_height(keys);
        routing_.order.reserve(keys.size());
        for (const std::uint64_t key : keys) {
            turn_ = key;
            if (routing_.receivers[node_of(key)] != unreached) {
                settle(node_of(key));
                flood_hollows();
            }
        }
        // Each piece of land that is left drains to its own lowest node.
        for (std::size_t i = 0; i < keys.size(); ++i) {
            if (const int node = node_of(keys[i]); routing_.receivers[node] == unreached) {
                const float spill = beds_[node_of(keys[std::min(i + most_pond_nodes, keys.size() - 1)])];
                end_at(node, std::min(pond_depth, spill - beds_[node]));
                routing_.order.push_back(node);
                reach_neighbours(node);
                flood_hollows();
            }
        }
        return std::move(routing_);
    }

private:
    void end_at(int node, float depth) {
        routing_.receivers[node] = node;
        routing_.levels[node] = std::max(beds_[node] + depth, 0.0f);
    }

    void flood_hollows() {
        while (!overdue_.empty()) {
            const int node = node_of(overdue_.top());
            overdue_.pop();
            settle(node);
        }
    }

    void reach_neighbours(int node) {
        grid_.for_each_link(node, [&](NodeGrid::Link link) {
            if (routing_.receivers[link.node] == unreached) {
                routing_.receivers[link.node] = node;
                if (const std::uint64_t key = flood_key(beds_[link.node], link.node); key <= turn_) {
                    overdue_.push(key);
                }
            }
        });
    }

    void settle(int node) {
        int receiver = routing_.receivers[node];
        const float level = std::max(beds_[node], routing_.levels[receiver]);
        float steepest = 0;
        grid_.for_each_link(node, [&](NodeGrid::Link link) {
            const float slope = (beds_[node] - routing_.levels[link.node]) / link.length;
            receiver = slope > steepest ? link.node : receiver;
            steepest = std::max(steepest, slope);
        });
        routing_.receivers[node] = receiver;
        routing_.levels[node] = level;
        routing_.order.push_back(node);
        reach_neighbours(node);
    }

    const NodeGrid& grid_;
    std::span<const float> beds_;
    Routing routing_;
    std::uint64_t turn_ = 0;  ///< the key of the last node whose turn has come
    std::priority_queue<std::uint64_t, std::vector<std::uint64_t>, std::greater<>>
        overdue_;  ///< reached after their turn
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
    return Flood(grid, beds).run(outlets, pond_depth);
}

}  // namespace fieldstone::formula

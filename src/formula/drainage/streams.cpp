#include "formula/drainage/streams.h"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "base/hash.h"

namespace fieldstone::formula {
namespace {

/// A valley has water from this catchment on, in cells.
constexpr float least_river = 9;

/// Between banks that are closer than this many blocks to its middle, a river's water would have gaps.
constexpr float narrowest_half_river = 3.6f;

class StreamShaper {
public:
    StreamShaper(const NodeGrid& grid, const IncisedLand& land, const DrainageSettings& settings)
        : grid_(grid),
          land_(land),
          receivers_(land.routing.receivers),
          levels_(land.routing.levels),
          rain_(settings.rain),
          block_(static_cast<float>(1 / settings.cell)),
          main_donors_(grid.size(), -1),
          own_side_slopes_(grid.size()) {
        for (const int node : land.routing.order) {
            own_side_slopes_[node] = own_side_slope(node);
            int& donor = main_donors_[receivers_[node]];
            if (receivers_[node] != node && (donor < 0 || land.catchments[node] > land.catchments[donor])) {
                donor = node;
            }
        }
    }

    /// In the sea, only a river's channel goes on.
    [[nodiscard]] bool has_stream(int node) const {
        return levels_[node] > 0 || (receivers_[node] != node && (is_river(node) || !is_flooded(node)));
    }

    [[nodiscard]] Stream stream_from(int node) const {
        const int receiver = receivers_[node];
        const glm::vec2 start = place(node);
        const glm::vec2 run = receiver == node ? glm::vec2(0.01f, 0) : step(node, receiver) + (place(receiver) - start);
        const float length = glm::length(run);
        const float fall_length = length * falling_share(node, length);
        const float waves = meanders(node, length) / length;
        return {.x = start.x,
                .z = start.y,
                .heading_x = run.x / length,
                .heading_z = run.y / length,
                .length = length,
                .end_level = levels_[receiver],
                .gradient = (levels_[node] - levels_[receiver]) / fall_length,
                .fall_length = fall_length,
                .half_floor = half_floor(node),
                .side_slope = side_slope(node),
                .half_width = half_width(node),
                .swelling = std::min(0.8f * half_width(node) * chance(node, 2), widest_half_river - half_width(node)),
                .swing = swing(node, waves),
                .waves = waves,
                .lake_reach = is_flooded(node) && levels_[node] > 0 ? lake_reach(node) : 0,
                .flow = flow(node)};
    }

private:
    [[nodiscard]] glm::vec2 step(int from, int to) const { return grid_.cell_of(to) - grid_.cell_of(from); }

    [[nodiscard]] bool is_flooded(int node) const {
        return grid_.heights()[node] < std::max(levels_[node] - block_ / 2, 0.0f);
    }

    [[nodiscard]] bool is_river(int node) const { return land_.catchments[node] * rain_ >= least_river; }

    /// A node moves towards the line between its neighbours on the main stream, which softens the bends.
    [[nodiscard]] glm::vec2 place(int node) const {
        const int donor = main_donors_[node];
        const int receiver = receivers_[node];
        if (is_flooded(node) && levels_[node] > 0) {
            return 0.5f +
                   (grid_.place(node) - 0.5f) * 0.4f;  // so that no place in a lake is out of every stream's reach
        }
        if (donor < 0 || receiver == node) {
            return grid_.place(node);
        }
        const glm::vec2 ends = step(node, donor) + grid_.place(donor) + step(node, receiver) + grid_.place(receiver);
        return glm::clamp(grid_.place(node) * 0.5f + ends * 0.25f, stream_margin, 1 - stream_margin);
    }

    [[nodiscard]] float flow(int node) const { return land_.catchments[node] * rain_ * 1e-6f / (block_ * block_); }

    [[nodiscard]] float half_width(int node) const {
        if (receivers_[node] == node && is_river(node)) {
            return widest_half_river;  // a pond
        }
        const float blocks = std::max(1.5f + 2.2f * std::sqrt(flow(node)), narrowest_half_river);
        return is_river(node) || is_flooded(node) ? std::min(blocks * block_, widest_half_river) : 0;
    }

    /// A river that is large and slow has a flood plain.
    [[nodiscard]] float half_floor(int node) const {
        const int receiver = receivers_[node];
        const float gradient =
            receiver == node ? 0 : (levels_[node] - levels_[receiver]) / grid_.distance(node, receiver);
        const float plain = 0.02f * std::sqrt(land_.catchments[node]) / (1 + 30 * gradient);
        return std::min(half_width(node) + 0.005f + plain, 0.4f);
    }

    /// A number from 0 to 1 that differs from node to node.
    [[nodiscard]] float chance(int node, int purpose) const {
        return static_cast<float>(to_unit(hash_of(purpose, grid_.cell_of(node).x, grid_.cell_of(node).y)));
    }

    /// The number of meanders along a stream. Each is about ten times as long as the river is wide.
    [[nodiscard]] float meanders(int node, float length) const {
        return std::clamp(std::floor(length / (20 * half_width(node) + 0.25f) + chance(node, 0)), 1.0f, 3.0f);
    }

    /// A river swings as far as its flood plain lets it, or less.
    [[nodiscard]] float swing(int node, float waves) const {
        const float room = std::min({half_floor(node) - half_width(node), 0.22f / waves, widest_swing});
        return room * chance(node, 1);
    }

    /// Where the land falls away behind a lake's rim, the lake must end before the rim.
    [[nodiscard]] float lake_reach(int node) const {
        float reach = widest_lake_reach;
        grid_.for_each_link(node, [&](NodeGrid::Link rim) {
            reach = is_flooded(rim.node) ? reach : std::min(reach, 0.85f);
            grid_.for_each_link(rim.node, [&](NodeGrid::Link beyond) {
                if (levels_[beyond.node] < levels_[node] - 4 * block_) {
                    reach = std::min(reach, 0.6f * rim.length);
                }
            });
        });
        return reach;
    }

    /// The sides are at least as steep as the land around, and steeper the deeper the stream has cut.
    [[nodiscard]] float own_side_slope(int node) const {
        float around = 0;
        grid_.for_each_link(node, [&](NodeGrid::Link link) {
            around = std::max(around, std::abs(levels_[link.node] - levels_[node]) / link.length);
        });
        const float of_cut = std::clamp(0.8f * (grid_.heights()[node] - levels_[node]), 0.02f, talus_slope);
        return std::max(of_cut, 1.12f * around);
    }

    /// A valley whose sides were much gentler than its neighbours' would cut a cliff into them.
    [[nodiscard]] float side_slope(int node) const {
        float slope = own_side_slopes_[node];
        grid_.for_each_link(node,
                            [&](NodeGrid::Link link) { slope = std::max(slope, 0.85f * own_side_slopes_[link.node]); });
        return slope;
    }

    /// The share of its way over which a stream falls. It is level from the shore or the floor that it runs into.
    [[nodiscard]] float falling_share(int node, float length) const {
        const int receiver = receivers_[node];
        const float above = grid_.heights()[node] - levels_[receiver];
        float share = 1;
        if (is_flooded(receiver) && above > 0) {
            share = 0.9f * above / (grid_.heights()[node] - grid_.heights()[receiver]);
        } else if (main_donors_[receiver] != node) {
            share = 1 - half_floor(receiver) / length;
        }
        const float gentlest_fall = (levels_[node] - levels_[receiver]) / (length * talus_slope);
        return std::clamp(std::max(share, gentlest_fall), 0.1f, 1.0f);
    }

    const NodeGrid& grid_;
    const IncisedLand& land_;
    const std::vector<int>& receivers_;
    const std::vector<float>& levels_;
    float rain_;
    float block_;
    std::vector<int> main_donors_;  ///< the node that brings each the most water, or -1
    std::vector<float> own_side_slopes_;
};

}  // namespace

std::vector<PlacedStream> shape_streams(const NodeGrid& grid, const IncisedLand& land,
                                        const DrainageSettings& settings) {
    const StreamShaper shaper(grid, land, settings);
    std::vector<PlacedStream> streams;
    streams.reserve(land.routing.order.size());
    for (const int node : grid.members()) {
        if (shaper.has_stream(node)) {
            streams.push_back({grid.cell_of(node), shaper.stream_from(node)});
        }
    }
    return streams;
}

}  // namespace fieldstone::formula

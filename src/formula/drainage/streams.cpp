#include "formula/drainage/streams.h"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace fieldstone::formula {
namespace {

/// A valley has water from this catchment on, in cells.
constexpr float least_river = 14;

class StreamShaper {
public:
    StreamShaper(const NodeGrid& grid, const IncisedLand& land, const DrainageSettings& settings)
        : grid_(grid),
          land_(land),
          receivers_(land.routing.receivers),
          levels_(land.routing.levels),
          rain_(settings.rain),
          block_(static_cast<float>(1 / settings.cell)),
          main_donors_(grid.size(), -1) {
        for (const int node : land.routing.order) {
            int& donor = main_donors_[receivers_[node]];
            if (receivers_[node] != node && (donor < 0 || land.catchments[node] > land.catchments[donor])) {
                donor = node;
            }
        }
    }

    [[nodiscard]] bool is_open_sea(int node) const { return receivers_[node] == node && levels_[node] <= 0; }

    [[nodiscard]] Stream stream_from(int node) const {
        const int receiver = receivers_[node];
        const glm::vec2 start = place(node);
        const glm::vec2 run = receiver == node ? glm::vec2(0.01f, 0) : step(node, receiver) + (place(receiver) - start);
        return {.x = start.x,
                .z = start.y,
                .run_x = run.x,
                .run_z = run.y,
                .end_level = levels_[receiver],
                .drop = levels_[node] - levels_[receiver],
                .haste = 1 / falling_share(node, glm::length(run)),
                .half_width = half_width(node),
                .half_floor = half_floor(node),
                .side_slope = side_slope(node),
                .is_lake = is_flooded(node) && levels_[node] > 0 ? 1.0f : 0.0f,
                .flow = flow(node)};
    }

private:
    [[nodiscard]] glm::vec2 step(int from, int to) const { return grid_.cell_of(to) - grid_.cell_of(from); }

    [[nodiscard]] bool is_flooded(int node) const { return grid_.heights()[node] < levels_[node]; }

    /// A node moves towards the line between its neighbours on the main stream, which softens the bends.
    [[nodiscard]] glm::vec2 place(int node) const {
        const int donor = main_donors_[node];
        const int receiver = receivers_[node];
        if (donor < 0 || receiver == node) {
            return grid_.place(node);
        }
        const glm::vec2 ends = step(node, donor) + grid_.place(donor) + step(node, receiver) + grid_.place(receiver);
        return glm::clamp(grid_.place(node) * 0.5f + ends * 0.25f, stream_margin, 1 - stream_margin);
    }

    [[nodiscard]] float flow(int node) const { return land_.catchments[node] * rain_ * 1e-6f / (block_ * block_); }

    [[nodiscard]] float half_width(int node) const {
        const bool has_water = land_.catchments[node] * rain_ >= least_river || is_flooded(node);
        return has_water ? std::min((1.5f + 2.2f * std::sqrt(flow(node))) * block_, widest_half_river) : 0;
    }

    /// A river that is large and slow has a flood plain.
    [[nodiscard]] float half_floor(int node) const {
        const int receiver = receivers_[node];
        const float gradient = receiver == node ? 0 : (levels_[node] - levels_[receiver]) / grid_.distance(node, receiver);
        const float plain = 0.012f * std::sqrt(land_.catchments[node]) / (1 + 30 * gradient);
        return std::min(half_width(node) + 0.005f + plain, 0.4f);
    }

    /// The sides are at least as steep as the land around, and steeper the deeper the stream has cut.
    [[nodiscard]] float side_slope(int node) const {
        float around = 0;
        grid_.for_each_link(node, [&](NodeGrid::Link link) {
            around = std::max(around, std::abs(levels_[link.node] - levels_[node]) / link.length);
        });
        const float of_cut = std::clamp(1.5f * (grid_.heights()[node] - levels_[node]), 0.02f, talus_slope);
        return std::max(of_cut, 1.25f * around);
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
};

}  // namespace

std::vector<PlacedStream> shape_streams(const NodeGrid& grid, const IncisedLand& land,
                                        const DrainageSettings& settings) {
    const StreamShaper shaper(grid, land, settings);
    std::vector<PlacedStream> streams;
    streams.reserve(land.routing.order.size());
    for (const int node : grid.members()) {
        if (!shaper.is_open_sea(node)) {
            streams.push_back({grid.cell_of(node), shaper.stream_from(node)});
        }
    }
    return streams;
}

}  // namespace fieldstone::formula

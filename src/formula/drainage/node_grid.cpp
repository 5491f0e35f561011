#include "formula/drainage/node_grid.h"

#include <glm/geometric.hpp>

#include "base/hash.h"

namespace fieldstone::formula {
namespace {

glm::vec2 jittered(std::uint64_t seed, glm::ivec2 cell) {
    constexpr float spread = 0.64f;
    const std::uint64_t hash = hash_of(seed, cell.x, cell.y);
    return 0.5f + (glm::vec2(hash & 0xffff, hash >> 48) * 0x1p-16f - 0.5f) * spread;
}

/// Whether the diagonal from the north-west is the link across a cell's first corner, rather than the other one.
bool leans_south_east(std::uint64_t seed, glm::ivec2 cell) {
    return (hash_of(seed, cell.x, cell.y) >> 32 & 1) != 0;
}

}  // namespace

NodeGrid::NodeGrid(glm::ivec2 first, glm::ivec2 size, int scale)
    : first_(first),
      size_(size),
      scale_(scale),
      is_member_(this->size()),
      places_(this->size()),
      heights_(this->size()),
      links_(this->size()),
      lengths_(this->size()) {}

void NodeGrid::survey(std::uint64_t seed, const HeightSource& source) {
    std::vector<glm::dvec2> places;
    places.reserve(members_.size());
    for (const int node : members_) {
        const glm::ivec2 cell = cell_of(node);
        places_[node] = jittered(seed, cell);
        places.push_back((glm::dvec2(cell) + glm::dvec2(places_[node])) * static_cast<double>(scale_));
    }
    std::vector<float> heights(members_.size());
    source(places, heights);
    for (std::size_t i = 0; i < members_.size(); ++i) {
        // Level land gets the slightest unevenness, or its rivers would run in rows.
        const glm::ivec2 cell = cell_of(members_[i]);
        heights_[members_[i]] = heights[i] + 2e-4f * static_cast<float>(to_unit(hash_of(seed, cell.x, cell.y, 2)));
    }
    link_members(seed);
}

float NodeGrid::distance(int from, int to) const {
    return glm::length(glm::vec2(cell_of(to) - cell_of(from)) + (places_[to] - places_[from]));
}

void NodeGrid::link_members(std::uint64_t seed) {
    const auto link = [&](int node, std::size_t way) {
        if (const int other = node + offset_of(way); is_member(other)) {
            links_[node] |= static_cast<std::uint8_t>(1 << way);
            links_[other] |= static_cast<std::uint8_t>(1 << (way ^ 1));
            lengths_[node][way] = lengths_[other][way ^ 1] =
                glm::length(glm::vec2(ways[way]) + (places_[other] - places_[node]));
        }
    };
    constexpr std::size_t east = 0;
    constexpr std::size_t south = 2;
    constexpr std::size_t south_east = 4;
    constexpr std::size_t south_west = 6;
    for (const int node : members_) {
        link(node, east);
        link(node, south);
        // Only one diagonal of a square is a link, so that no streams cross.
        if (leans_south_east(seed, (cell_of(node) + 1) * scale_)) {
            link(node, south_east);
        }
        if (!leans_south_east(seed, (cell_of(node) + glm::ivec2(0, 1)) * scale_)) {
            link(node, south_west);
        }
    }
}

}  // namespace fieldstone::formula

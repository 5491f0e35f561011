#include "formula/drainage/node_grid.h"

#include <glm/geometric.hpp>

#include "base/hash.h"

namespace fieldstone::formula {

NodeGrid::NodeGrid(glm::ivec2 first, glm::ivec2 size, bool is_fine)
    : first_(first),
      size_(size),
      is_fine_(is_fine),
      places_(this->size(), glm::vec2(0.5f)),
      heights_(this->size()),
      links_(this->size()),
      lengths_(this->size()) {}

void NodeGrid::survey(std::uint64_t seed, const HeightSource& source) {
    constexpr float jitter = 0.64f;
    std::vector<glm::dvec2> places;
    places.reserve(members_.size());
    for (const int node : members_) {
        const glm::ivec2 cell = cell_of(node);
        if (is_fine_) {
            const std::uint64_t hash = hash_of(seed, cell.x, cell.y);
            places_[node] += (glm::vec2(hash & 0xffff, hash >> 48) * 0x1p-16f - 0.5f) * jitter;
        }
        places.push_back((glm::dvec2(cell) + glm::dvec2(places_[node])) * (is_fine_ ? 1.0 : coarse_side));
    }
    std::vector<float> heights(members_.size());
    source(places, heights);
    for (std::size_t i = 0; i < members_.size(); ++i) {
        heights_[members_[i]] = heights[i];
    }
    link_members();
}

float NodeGrid::distance(int from, int to) const {
    return glm::length(glm::vec2(cell_of(to) - cell_of(from)) + (places_[to] - places_[from]));
}

void NodeGrid::link_members() {
    std::vector<bool> is_member(size());
    for (const int node : members_) {
        is_member[node] = true;
    }
    const auto length_of = [&](int node, std::size_t way) {
        return glm::length(glm::vec2(ways[way]) + (places_[node + offset_of(way)] - places_[node]));
    };
    const auto link = [&](int node, std::size_t way) {
        if (const int other = node + offset_of(way); is_member[other]) {
            links_[node] |= static_cast<std::uint8_t>(1 << way);
            links_[other] |= static_cast<std::uint8_t>(1 << (way ^ 1));
            lengths_[node][way] = lengths_[other][way ^ 1] = length_of(node, way);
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
        if (is_fine_ && length_of(node, south_east) <= length_of(node + 1, south_west)) {
            link(node, south_east);
        }
        if (is_fine_ && length_of(node, south_west) < length_of(node - 1, south_east)) {
            link(node, south_west);
        }
    }
}

}  // namespace fieldstone::formula

#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include <glm/vec2.hpp>

namespace fieldstone::formula {

/// Gives the heights of the land at some places, in cells above the sea.
using HeightSource = std::function<void(std::span<const glm::dvec2> places, std::span<float> heights)>;

/// A rectangle of cells with one jittered node in each, of which some are members: the graph that water is routed on.
/// Nodes are numbered row by row, and those of the outermost cells must not be members.
class NodeGrid {
public:
    /// A step to a neighbour.
    struct Link {
        int node = 0;
        float length = 0;
    };

    /// Each cell is `scale` of the river network's cells wide. Cells that are linked at a larger scale hold cells that
    /// are linked at scale 1.
    NodeGrid(glm::ivec2 first, glm::ivec2 size, int scale);

    void add_member(int node) {
        members_.push_back(node);
        is_member_[node] = 1;
    }

    /// Places and links the members, and samples their heights.
    void survey(std::uint64_t seed, const HeightSource& source);

    [[nodiscard]] int size() const { return size_.x * size_.y; }
    [[nodiscard]] std::span<const int> members() const { return members_; }
    [[nodiscard]] bool is_member(int node) const { return is_member_[node] != 0; }
    [[nodiscard]] glm::ivec2 cell_of(int node) const { return first_ + glm::ivec2(node % size_.x, node / size_.x); }
    [[nodiscard]] int node_at(glm::ivec2 cell) const { return (cell.y - first_.y) * size_.x + cell.x - first_.x; }

    /// Where a node is within its cell, from 0 to 1.
    [[nodiscard]] glm::vec2 place(int node) const { return places_[node]; }
    [[nodiscard]] const std::vector<float>& heights() const { return heights_; }

    /// Whether a member has a neighbour that is none.
    [[nodiscard]] bool is_on_border(int node) const { return (links_[node] & sideways) != sideways; }

    [[nodiscard]] float distance(int from, int to) const;

    template <typename Visit>
    void for_each_link(int node, Visit visit) const {
        for (unsigned left = links_[node]; left != 0; left &= left - 1) {
            const auto way = static_cast<std::size_t>(std::countr_zero(left));
            visit(Link{node + offset_of(way), lengths_[node][way]});
        }
    }

private:
    /// Opposite ways differ in the lowest bit of their index.
    static constexpr std::array<glm::ivec2, 8> ways{
        {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, -1}, {-1, 1}, {1, -1}}};
    static constexpr std::uint8_t sideways = 0x0f;

    [[nodiscard]] int offset_of(std::size_t way) const { return ways[way].y * size_.x + ways[way].x; }
    void link_members(std::uint64_t seed);

    glm::ivec2 first_;
    glm::ivec2 size_;
    int scale_;
    std::vector<int> members_;
    std::vector<std::uint8_t> is_member_;
    std::vector<glm::vec2> places_;
    std::vector<float> heights_;
    std::vector<std::uint8_t> links_;  ///< a bit for each of `ways`
    std::vector<std::array<float, 8>> lengths_;
};

}  // namespace fieldstone::formula

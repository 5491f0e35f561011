#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "exchange/print/geometry.h"

namespace fieldstone::exchange {

/// A bounding volume hierarchy of boxes, which finds those that overlap another.
class AabbTree {
public:
    explicit AabbTree(std::span<const Aabb> boxes);

    /// Replaces `found` by the places, among the boxes given, of those that overlap or touch `box`.
    void find(const Aabb& box, std::vector<std::uint32_t>& found) const;

    /// Makes the box at a place reach a point.
    void enlarge(std::uint32_t place, glm::vec3 point);

private:
    /// A node's first child follows it. A leaf is a node whose subtree has no other node.
    struct Node {
        Aabb bounds;
        std::uint32_t place = 0;  ///< of a leaf's box
        std::uint32_t end = 0;    ///< the node after its subtree
    };

    void build(std::span<Node> leaves);

    std::vector<Node> nodes_;
    std::vector<std::uint32_t> leaves_;  ///< the node of each place
};

}  // namespace fieldstone::exchange

#include "exchange/print/aabb_tree.h"

#include <algorithm>

namespace fieldstone::exchange {

AabbTree::AabbTree(std::span<const Aabb> boxes) : leaves_(boxes.size()) {
    std::vector<Node> leaves(boxes.size());
    for (std::uint32_t place = 0; place < boxes.size(); ++place) {
        leaves[place] = {boxes[place], place};
    }
    nodes_.reserve(2 * leaves.size());
    if (!leaves.empty()) {
        build(leaves);
    }
}

void AabbTree::build(std::span<Node> leaves) {
    const std::size_t node = nodes_.size();
    nodes_.push_back(leaves[0]);
    if (leaves.size() > 1) {
        Aabb centres;
        for (const Node& leaf : leaves) {
            nodes_[node].bounds.add(leaf.bounds);
            centres.add(leaf.bounds.low + leaf.bounds.high);
        }
        const std::size_t half = leaves.size() / 2;
        std::ranges::nth_element(leaves, leaves.begin() + static_cast<std::ptrdiff_t>(half), {},
                                 [axis = longest_axis(centres.size())](const Node& leaf) {
                                     return leaf.bounds.low[axis] + leaf.bounds.high[axis];
                                 });
        build(leaves.first(half));
        build(leaves.subspan(half));
    } else {
        leaves_[leaves[0].place] = static_cast<std::uint32_t>(node);
    }
    nodes_[node].end = static_cast<std::uint32_t>(nodes_.size());
}

void AabbTree::enlarge(std::uint32_t place, glm::vec3 point) {
    const std::uint32_t leaf = leaves_[place];
    for (std::uint32_t node = 0; node <= leaf;) {
        if (leaf < nodes_[node].end) {
            nodes_[node++].bounds.add(point);
        } else {
            node = nodes_[node].end;
        }
    }
}

void AabbTree::find(const Aabb& box, std::vector<std::uint32_t>& found) const {
    found.clear();
    for (std::size_t next = 0; next < nodes_.size();) {
        const Node& node = nodes_[next];
        if (!node.bounds.overlaps(box)) {
            next = node.end;
        } else if (++next == node.end) {
            found.push_back(node.place);
        }
    }
}

}  // namespace fieldstone::exchange

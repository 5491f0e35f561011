#include "exchange/simplify/triangle_tree.h"

#include <algorithm>
#include <bit>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace fieldstone::exchange {
namespace {

constexpr std::size_t triangles_in_leaf = 4;

float squared_length(glm::vec3 way) {
    return glm::dot(way, way);
}

}  // namespace

/// The foot of the point in the triangle's plane if that is within it, and otherwise the nearest point of its sides.
glm::vec3 nearest_in_triangle(const std::array<glm::vec3, 3>& corners, glm::vec3 point) {
    const glm::vec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
    std::optional<glm::vec3> on_side;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const glm::vec3 side = corners[(i + 1) % 3] - corners[i];
        if (glm::dot(glm::cross(side, point - corners[i]), normal) <= 0) {
            const float way = glm::dot(point - corners[i], side) / std::max(squared_length(side), 1e-30f);
            const glm::vec3 found = corners[i] + std::clamp(way, 0.0f, 1.0f) * side;
            if (!on_side || squared_length(found - point) < squared_length(*on_side - point)) {
                on_side = found;
            }
        }
    }
    return on_side ? *on_side : point - glm::dot(point - corners[0], normal) / squared_length(normal) * normal;
}

TriangleTree::TriangleTree(std::span<const glm::vec3> positions, std::span<const std::uint32_t> indices) {
    items_.reserve(indices.size() / 3);
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        items_.push_back({{positions[indices[i]], positions[indices[i + 1]], positions[indices[i + 2]]},
                          static_cast<std::uint32_t>(i / 3)});
    }
    if (!items_.empty()) {
        nodes_.resize(2 * std::bit_ceil((items_.size() + triangles_in_leaf - 1) / triangles_in_leaf));
        build(0, items_);
    }
}

void TriangleTree::build(std::size_t node, std::span<Item> items) {
    Bounds bounds{items[0].corners[0], items[0].corners[0]};
    for (const Item& item : items) {
        for (const glm::vec3 corner : item.corners) {
            bounds = {glm::min(bounds.low, corner), glm::max(bounds.high, corner)};
        }
    }
    nodes_[node] = bounds;
    if (items.size() <= triangles_in_leaf) {
        return;
    }
    const glm::vec3 size = bounds.high - bounds.low;
    const int wider = size.x >= size.y ? 0 : 1;
    const int axis = size[wider] >= size.z ? wider : 2;
    const std::size_t half = items.size() / 2;
    std::ranges::nth_element(items, items.begin() + static_cast<std::ptrdiff_t>(half), {}, [axis](const Item& item) {
        return item.corners[0][axis] + item.corners[1][axis] + item.corners[2][axis];
    });
    build(2 * node + 1, items.first(half));
    build(2 * node + 2, items.subspan(half));
}

/// `best.distance` is squared while the search lasts.
void TriangleTree::search(std::size_t node, std::span<const Item> items, glm::vec3 point, Nearest& best) const {
    if (items.size() <= triangles_in_leaf) {
        for (const Item& item : items) {
            const glm::vec3 found = nearest_in_triangle(item.corners, point);
            if (const float squared = squared_length(found - point); squared < best.distance) {
                best = {found, squared, item.number};
            }
        }
        return;
    }
    const std::array halves{items.first(items.size() / 2), items.subspan(items.size() / 2)};
    std::array<float, 2> gaps{};
    for (std::size_t child = 0; child < gaps.size(); ++child) {
        const Bounds& bounds = nodes_[2 * node + 1 + child];
        gaps[child] = squared_length(glm::clamp(point, bounds.low, bounds.high) - point);
    }
    const std::size_t nearer = gaps[1] < gaps[0] ? 1 : 0;
    for (const std::size_t child : {nearer, 1 - nearer}) {
        if (gaps[child] < best.distance) {
            search(2 * node + 1 + child, halves[child], point, best);
        }
    }
}

std::optional<TriangleTree::Nearest> TriangleTree::nearest(glm::vec3 point, float reach) const {
    Nearest best{.distance = reach * reach};
    search(0, items_, point, best);
    if (best.distance == reach * reach) {
        return std::nullopt;
    }
    best.distance = std::sqrt(best.distance);
    return best;
}

}  // namespace fieldstone::exchange

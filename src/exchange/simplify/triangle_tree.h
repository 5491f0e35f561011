#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <glm/vec3.hpp>

namespace fieldstone::exchange {

[[nodiscard]] glm::vec3 nearest_in_triangle(const std::array<glm::vec3, 3>& corners, glm::vec3 point);

/// A bounding volume hierarchy of triangles, for distances to a mesh. Any threads may ask it at once.
class TriangleTree {
public:
    struct Nearest {
        glm::vec3 point;
        float distance = 0;
        std::uint32_t triangle = 0;  ///< its place among those given
    };

    TriangleTree(std::span<const glm::vec3> positions, std::span<const std::uint32_t> indices);

    /// The nearest point of the mesh, if there is one within `reach`. A short reach is quicker.
    [[nodiscard]] std::optional<Nearest> nearest(glm::vec3 point, float reach) const;

private:
    struct Item {
        std::array<glm::vec3, 3> corners;
        std::uint32_t number = 0;
    };

    /// The children of the node `n` are `2n + 1` and `2n + 2`, and each has half of its items.
    struct Bounds {
        glm::vec3 low;
        glm::vec3 high;
    };

    void build(std::size_t node, std::span<Item> items);
    void search(std::size_t node, std::span<const Item> items, glm::vec3 point, Nearest& best) const;

    std::vector<Item> items_;
    std::vector<Bounds> nodes_;
};

}  // namespace fieldstone::exchange

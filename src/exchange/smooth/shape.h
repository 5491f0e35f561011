#pragma once

#include <optional>
#include <span>

#include <glm/geometric.hpp>

#include "terrain/layer_mask.h"

namespace fieldstone::exchange {

/// A way out of a shape.
struct Segment {
    glm::dvec3 inside;
    glm::dvec3 outside;

    /// Two vectors of the segment's length, at right angles to it and to each other.
    [[nodiscard]] std::array<glm::dvec3, 2> across() const {
        const glm::dvec3 way = outside - inside;
        const double length = glm::length(way);
        const glm::dvec3 side = glm::normalize(std::abs(way.x) > std::abs(way.z) ? glm::dvec3(-way.y, way.x, 0)
                                                                                 : glm::dvec3(0, -way.z, way.y));
        return {length * side, glm::cross(way, side)};
    }
};

/// A point of a shape's surface.
struct Crossing {
    glm::dvec3 position{};
    glm::dvec3 normal{};
};

/// What the smooth mesher asks of a solid. Points count from the box's lowest corner, and the mesher cuts the solid off
/// at the box. A shape holds scratch memory, so each thread needs its own.
class Shape {
public:
    /// The most points that can be asked about at once.
    static constexpr std::size_t batch = chunk_area;

    /// The coordinates of a grid's planes on one axis, in ascending order.
    using Planes = std::array<double, chunk_size>;

    /// Calls `visit(first, count)` for each part of `size` points that can be asked about at once.
    template <typename Visit>
    static void in_batches(std::size_t size, Visit visit) {
        for (std::size_t first = 0; first < size; first += batch) {
            visit(first, std::min(batch, size - first));
        }
    }

    virtual ~Shape() = default;

    /// Says between which corners the next questions will be.
    virtual void move_to(glm::dvec3 low, glm::dvec3 high) = 0;

    /// Chooses the columns for `only_value` and `layer`: each of `xs` with each of the first `rows` of `zs`.
    virtual void bind(const Planes& xs, const Planes& zs, int rows) = 0;

    /// Whether the columns are inside between two heights, if bounds show that they are all alike.
    [[nodiscard]] virtual std::optional<bool> only_value(double low, double high) = 0;

    /// The columns that are inside at one height.
    [[nodiscard]] virtual terrain::LayerMask layer(double y) = 0;

    /// Which of 1 to `batch` points are inside.
    [[nodiscard]] virtual terrain::LayerMask among(std::span<const glm::dvec3> points) = 0;

    /// Sets the crossings of those short segments for which the shape knows its slope.
    virtual void measure(std::span<const Segment> /*segments*/, std::span<std::optional<Crossing>> /*crossings*/) {}
};

}  // namespace fieldstone::exchange

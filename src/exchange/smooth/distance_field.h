#pragma once

#include "exchange/smooth/formula_shape.h"
#include "exchange/smooth/wall.h"

namespace fieldstone::exchange {

/// The signed distance from a wall's surface, which is below zero in the ground. It is measured at the nodes of a grid
/// when they are first needed, and interpolated between them. Far beyond the wall it is clamped.
class DistanceField {
public:
    struct Range {
        double low = 0;
        double high = 0;
    };

    explicit DistanceField(const Wall& wall);

    /// Says between which corners the next questions will be.
    void move_to(glm::dvec3 low, glm::dvec3 high);

    /// The range of the distances in a box, or nothing if it is far from the wall. A box that is high gets a wide
    /// range.
    [[nodiscard]] std::optional<Range> range_in(glm::dvec3 low, glm::dvec3 high);

    /// The distances at some points.
    void find(std::span<const glm::dvec3> points, std::span<double> distances);

    /// The distances in the first `rows` rows of a layer.
    void find(const Shape::Planes& xs, double y, const Shape::Planes& zs, int rows, std::span<double> distances);

private:
    /// A coordinate as the node before it, and the part of the way to the next.
    struct Place {
        int node = 0;
        double way = 0;
    };

    [[nodiscard]] Place place_of(double coordinate, int axis) const;
    [[nodiscard]] glm::ivec3 node_before(glm::dvec3 point) const;
    [[nodiscard]] float& at(glm::ivec3 node) { return nodes_[(node.z * size_.x + node.x) * size_.y + node.y]; }

    /// The distance with and without its sign, some of the way from a node along y and z.
    [[nodiscard]] glm::dvec2 between_columns(glm::ivec3 node, double up, double along);
    [[nodiscard]] double distance_of(glm::dvec2 interpolated) const;

    /// Notes the nodes of a box that have no distance yet, for `measure_wanted`.
    void want(glm::ivec3 first, glm::ivec3 last);
    void measure_wanted();

    FormulaShape ground_;  // first, for its alignment
    const Wall& wall_;
    double reach_;
    glm::ivec3 first_{};
    glm::ivec3 size_{};
    std::vector<float> nodes_;  ///< NaN until it is wanted
    std::vector<glm::ivec3> wanted_;
};

}  // namespace fieldstone::exchange

#include "exchange/smooth/distance_field.h"

#include <glm/geometric.hpp>

namespace fieldstone::exchange {

DistanceField::DistanceField(const Wall& wall)
    : ground_(wall.meshed, wall.program),
      wall_(wall),
      reach_((wall.is_sheet ? wall.thickness / 2 : wall.thickness) + 1.75 * wall.spacing) {}

void DistanceField::move_to(glm::dvec3 low, glm::dvec3 high) {
    first_ = glm::floor(low / wall_.spacing);
    size_ = glm::ivec3(glm::floor(high / wall_.spacing)) - first_ + 2;
    nodes_.assign(static_cast<std::size_t>(size_.x) * size_.y * size_.z, std::numeric_limits<float>::quiet_NaN());
    ground_.move_to(wall_.origin + low - wall_.spacing, wall_.origin + high + wall_.spacing);
}

DistanceField::Place DistanceField::place_of(double coordinate, int axis) const {
    const double scaled = coordinate / wall_.spacing;
    const double before = std::floor(scaled);
    return {std::clamp(static_cast<int>(before) - first_[axis], 0, size_[axis] - 2), scaled - before};
}

glm::ivec3 DistanceField::node_before(glm::dvec3 point) const {
    return {place_of(point.x, 0).node, place_of(point.y, 1).node, place_of(point.z, 2).node};
}

glm::dvec2 DistanceField::between_columns(glm::ivec3 node, double up, double along) {
    const auto in_column = [&](const float* below) {
        return glm::mix(glm::dvec2(below[0], std::abs(below[0])), glm::dvec2(below[1], std::abs(below[1])), up);
    };
    return glm::mix(in_column(&at(node)), in_column(&at(node + glm::ivec3(0, 0, 1))), along);
}

/// Beyond the end of a surface the sign changes too, but the distances without signs show that nothing is there.
double DistanceField::distance_of(glm::dvec2 interpolated) const {
    const double least = interpolated.y - 0.4 * wall_.spacing;  // they are too long by up to this much near a surface
    return std::copysign(std::max(std::abs(interpolated.x), least), interpolated.x);
}

void DistanceField::want(glm::ivec3 first, glm::ivec3 last) {
    for_each_position({BlockPos() + first, BlockPos() + last}, [&](BlockPos p) {
        if (float& distance = at({p.x, p.y, p.z}); std::isnan(distance)) {
            distance = 0;
            wanted_.emplace_back(p.x, p.y, p.z);
        }
    });
}

void DistanceField::measure_wanted() {
    const glm::dvec3 size = dimensions_of(wall_.meshed.box);
    const auto reach = static_cast<float>(reach_);
    std::vector<glm::dvec3> points;
    Shape::in_batches(wanted_.size(), [&](std::size_t first, std::size_t count) {
        points.resize(count);
        for (std::size_t i = 0; i < points.size(); ++i) {
            points[i] = wall_.origin + glm::dvec3(first_ + wanted_[first + i]) * wall_.spacing;
        }
        const terrain::LayerMask inside = ground_.among(points);
        for (std::size_t i = 0; i < points.size(); ++i) {
            const auto nearest = wall_.surface.nearest(points[i], reach);
            const bool is_inside = inside.has(static_cast<int>(i)) && glm::clamp(points[i], {}, size) == points[i];
            at(wanted_[first + i]) = (is_inside ? -1.0f : 1.0f) * (nearest ? nearest->distance : reach);
        }
    });
    wanted_.clear();
}

std::optional<DistanceField::Range> DistanceField::range_in(glm::dvec3 low, glm::dvec3 high) {
    if (high.y - low.y > 2 * wall_.spacing) {
        const auto reach = static_cast<float>(reach_ + glm::distance(low, high) / 2);
        const bool is_near = wall_.surface.nearest(wall_.origin + (low + high) / 2.0, reach).has_value();
        return is_near ? std::optional(Range{-reach_, reach_}) : std::nullopt;
    }
    const Box nodes{BlockPos() + node_before(low), BlockPos() + (node_before(high) + 1)};
    want(node_before(low), node_before(high) + 1);
    measure_wanted();
    Range range{reach_, -reach_};
    for_each_position(nodes, [&](BlockPos p) {
        const double distance = at({p.x, p.y, p.z});
        range = {std::min(range.low, distance), std::max(range.high, distance)};
    });
    return range;
}

void DistanceField::find(std::span<const glm::dvec3> points, std::span<double> distances) {
    for (const glm::dvec3 point : points) {
        const glm::ivec3 node = node_before(point);
        want(node, node + 1);
    }
    measure_wanted();
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Place x = place_of(points[i].x, 0);
        const Place y = place_of(points[i].y, 1);
        const Place z = place_of(points[i].z, 2);
        const auto line = [&](int dx) { return between_columns({x.node + dx, y.node, z.node}, y.way, z.way); };
        distances[i] = distance_of(glm::mix(line(0), line(1), x.way));
    }
}

void DistanceField::find(const Shape::Planes& xs, double y, const Shape::Planes& zs, int rows,
                         std::span<double> distances) {
    const glm::ivec3 first = node_before({xs.front(), y, zs.front()});
    const glm::ivec3 last = node_before({xs.back(), y, zs.back()}) + 1;
    want(first, last);
    measure_wanted();
    std::array<Place, chunk_size> places;
    std::ranges::transform(xs, places.begin(), [&](double x) { return place_of(x, 0); });
    const double rise = place_of(y, 1).way;
    std::array<glm::dvec2, chunk_size> line;  // at the nodes' x; the lattice is finer than they are
    for (int row = 0; row < rows; ++row) {
        const Place z = place_of(zs[row], 2);
        for (int x = first.x; x <= last.x; ++x) {
            line[x - first.x] = between_columns({x, first.y, z.node}, rise, z.way);
        }
        for (int i = 0; i < chunk_size; ++i) {
            const glm::dvec2* const before = &line[places[i].node - first.x];
            distances[row * chunk_size + i] = distance_of(glm::mix(before[0], before[1], places[i].way));
        }
    }
}

}  // namespace fieldstone::exchange

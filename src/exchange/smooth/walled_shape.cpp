#include "exchange/smooth/walled_shape.h"

#include <glm/geometric.hpp>

#include "exchange/smooth/distance_field.h"

namespace fieldstone::exchange {
namespace {

/// The points whose signed distance from the wall's surface is within a range.
class BandShape final : public Shape {
public:
    BandShape(const Wall& wall, DistanceField::Range band) : field_(wall), band_(band) {}

    void move_to(glm::dvec3 low, glm::dvec3 high) override { field_.move_to(low, high); }

    void bind(const Planes& xs, const Planes& zs, int rows) override {
        xs_ = xs;
        zs_ = zs;
        rows_ = rows;
    }

    /// Far from the wall it says "outside" even within a cavity, as there is no surface either way.
    [[nodiscard]] std::optional<bool> only_value(double low, double high) override {
        const auto range = range_between(low, high);
        if (!range || range->high <= band_.low || range->low >= band_.high) {
            return false;
        }
        return range->low > band_.low && range->high < band_.high ? std::optional(true) : std::nullopt;
    }

    [[nodiscard]] std::optional<DistanceField::Range> range_between(double low, double high) {
        return field_.range_in({xs_.front(), low, zs_.front()}, {xs_.back(), high, zs_.back()});
    }

    [[nodiscard]] terrain::LayerMask layer(double y) override {
        field_.find(xs_, y, zs_, rows_, distances_);
        return in_band(static_cast<std::size_t>(rows_) * chunk_size);
    }

    [[nodiscard]] terrain::LayerMask among(std::span<const glm::dvec3> points) override {
        field_.find(points, distances_);
        return in_band(points.size());
    }

private:
    [[nodiscard]] terrain::LayerMask in_band(std::size_t count) const {
        terrain::LayerMask mask;
        for (std::size_t i = 0; i < count; ++i) {
            const auto bit =
                static_cast<RowMask>(distances_[i] > band_.low) & static_cast<RowMask>(distances_[i] < band_.high);
            mask.rows[i / chunk_size] |= bit << i % chunk_size;
        }
        return mask;
    }

    DistanceField field_;
    DistanceField::Range band_;
    std::array<double, batch> distances_{};
    Planes xs_{};
    Planes zs_{};
    int rows_ = 0;
};

DistanceField::Range cavity_band(const Wall& wall) {
    return {-std::numeric_limits<double>::infinity(), -wall.thickness};
}

bool boxes_meet(glm::dvec3 low, glm::dvec3 high, glm::dvec3 other_low, glm::dvec3 other_high) {
    return glm::all(glm::lessThanEqual(glm::max(low, other_low), glm::min(high, other_high)));
}

/// The drains and plugs near a box.
struct Fittings {
    [[nodiscard]] Fittings near_box(glm::dvec3 low, glm::dvec3 high) const {
        Fittings found;
        std::ranges::copy_if(drains, std::back_inserter(found.drains), [&](const Wall::Drain& drain) {
            return boxes_meet(low - drain.radius, high + drain.radius, glm::min(drain.from, drain.to),
                              glm::max(drain.from, drain.to));
        });
        std::ranges::copy_if(plugs, std::back_inserter(found.plugs),
                             [&](const Wall::Plug& plug) { return boxes_meet(low, high, plug.low, plug.high); });
        return found;
    }

    [[nodiscard]] bool empty() const { return drains.empty() && plugs.empty(); }

    /// Whether a point of the ground is taken out.
    [[nodiscard]] bool leave_open(glm::dvec3 point, bool is_in_cavity) const {
        const auto drains_it = [&](const Wall::Drain& drain) {
            const glm::dvec3 axis = drain.to - drain.from;
            const double way = std::clamp(glm::dot(point - drain.from, axis) / glm::dot(axis, axis), 0.0, 1.0);
            return glm::distance(point, drain.from + way * axis) < drain.radius;
        };
        const auto plugs_it = [&](const Wall::Plug& plug) { return boxes_meet(point, point, plug.low, plug.high); };
        return (is_in_cavity && std::ranges::none_of(plugs, plugs_it)) || std::ranges::any_of(drains, drains_it);
    }

    std::vector<Wall::Drain> drains;
    std::vector<Wall::Plug> plugs;
};

class HollowShape final : public Shape {
public:
    HollowShape(const Wall& wall, Shape& ground) : cavity_(wall, cavity_band(wall)), wall_(wall), ground_(ground) {}

    void move_to(glm::dvec3 low, glm::dvec3 high) override {
        ground_.move_to(low, high);
        cavity_.move_to(low, high);
        fittings_ = Fittings{wall_.drains, wall_.plugs}.near_box(low, high);
    }

    void bind(const Planes& xs, const Planes& zs, int rows) override {
        ground_.bind(xs, zs, rows);
        cavity_.bind(xs, zs, rows);
        xs_ = xs;
        zs_ = zs;
    }

    [[nodiscard]] std::optional<bool> only_value(double low, double high) override {
        const std::optional<bool> of_ground = ground_.only_value(low, high);
        if (of_ground == false) {
            return false;
        }
        if (!fittings_between(low, high).empty()) {
            return std::nullopt;
        }
        const auto range = cavity_.range_between(low, high);
        if ((!range && of_ground) || (range && range->high < -wall_.thickness)) {
            return false;
        }
        return range && range->low > -wall_.thickness ? of_ground : std::nullopt;
    }

    [[nodiscard]] terrain::LayerMask layer(double y) override {
        return without(ground_.layer(y), cavity_.layer(y), fittings_between(y, y), chunk_area,
                       [&](int cell) { return glm::dvec3(xs_[cell % chunk_size], y, zs_[cell / chunk_size]); });
    }

    [[nodiscard]] terrain::LayerMask among(std::span<const glm::dvec3> points) override {
        return without(ground_.among(points), cavity_.among(points), fittings_, static_cast<int>(points.size()),
                       [&](int cell) { return points[cell]; });
    }

    /// Only the outer surface has the slope of the ground.
    void measure(std::span<const Segment> segments, std::span<std::optional<Crossing>> crossings) override {
        std::vector<glm::dvec3> ends(segments.size());
        std::ranges::transform(segments, ends.begin(), &Segment::outside);
        const terrain::LayerMask in_ground = ground_.among(ends);
        ground_.measure(segments, crossings);
        for (int i = 0; i < std::ssize(segments); ++i) {
            crossings[i] = in_ground.has(i) ? std::nullopt : crossings[i];
        }
    }

private:
    [[nodiscard]] Fittings fittings_between(double low, double high) const {
        return fittings_.near_box({xs_.front(), low, zs_.front()}, {xs_.back(), high, zs_.back()});
    }

    [[nodiscard]] static terrain::LayerMask without(const terrain::LayerMask& ground, const terrain::LayerMask& cavity,
                                                    const Fittings& fittings, int count,
                                                    const std::function<glm::dvec3(int)>& point_of) {
        if (fittings.empty()) {
            return ground & ~cavity;
        }
        terrain::LayerMask left;
        ground.for_each([&](int cell) {
            if (cell < count && !fittings.leave_open(point_of(cell), cavity.has(cell))) {
                left.set(cell);
            }
        });
        return left;
    }

    BandShape cavity_;
    const Wall& wall_;
    Shape& ground_;
    Fittings fittings_;
    Planes xs_{};
    Planes zs_{};
};

}  // namespace

std::unique_ptr<Shape> make_walled_shape(const Wall& wall, Shape& ground) {
    if (wall.is_sheet) {
        return std::make_unique<BandShape>(wall, DistanceField::Range{-wall.thickness / 2, wall.thickness / 2});
    }
    return std::make_unique<HollowShape>(wall, ground);
}

std::unique_ptr<Shape> make_cavity_shape(const Wall& wall) {
    return std::make_unique<BandShape>(wall, cavity_band(wall));
}

}  // namespace fieldstone::exchange

#pragma once

#include <optional>

#include "exchange/export.h"
#include "exchange/smooth/nearby_edits.h"
#include "terrain/formulas/point_sampler.h"

namespace fieldstone::exchange {

/// Asks where a region is solid, between the centres of its blocks too: as its recipe says, except within edited
/// blocks. Points count from the box's lowest corner, and points on its faces are taken as just inside it.
/// Each thread needs its own, and the region must outlive it.
class TrueShape {
public:
    /// The coordinates of a grid's planes on one axis, in ascending order.
    using Planes = std::array<double, chunk_size>;

    struct Segment {
        glm::dvec3 inside;
        glm::dvec3 outside;
    };

    /// A solid point whose colour is wanted.
    struct Spot {
        glm::dvec3 point;
        bool is_on_top = false;  ///< painted as at depth 0, whatever is above it
    };

    explicit TrueShape(const Region& region);

    [[nodiscard]] BlockPos block_at(glm::dvec3 point) const;

    /// Chooses the columns that `sample_grid` looks at.
    void bind_grid(const Planes& xs, const Planes& zs);

    /// The solid points of a grid.
    [[nodiscard]] ChunkMask sample_grid(const Planes& ys, const NearbyEdits& edits);

    /// For each segment, the part of the way at which it leaves the solid, by a number of bisections. It is 0 for a
    /// segment that is nowhere solid, and 1 for a segment that is solid throughout.
    [[nodiscard]] std::vector<double> crossings(std::span<const Segment> segments, int steps, const NearbyEdits& edits);

    /// The colour of each spot, as 0xrrggbb.
    [[nodiscard]] std::vector<std::uint32_t> colours(std::span<const Spot> spots, const NearbyEdits& edits);

private:
    /// What formulas see of a point's coordinate.
    [[nodiscard]] double coordinate_of(double offset, int axis) const;

    /// Which of 1 to 1,024 points are solid.
    [[nodiscard]] terrain::LayerMask solid_among(std::span<const glm::dvec3> points, const NearbyEdits& edits);
    [[nodiscard]] std::vector<int> depths_of(std::span<const Spot> bound_spots);
    void apply(const NearbyEdits& edits, const Planes& ys, ChunkMask& solid) const;

    terrain::PointSampler painter_;  // first, for its alignment
    const terrain::FormulaTerrain& compiled_;
    glm::dvec3 origin_;
    glm::dvec3 size_;
    formula::Evaluator grid_;
    formula::Evaluator points_;
    Planes xs_{};
    Planes zs_{};
};

}  // namespace fieldstone::exchange

#pragma once

#include "exchange/export.h"
#include "exchange/smooth/nearby_edits.h"
#include "terrain/formulas/point_sampler.h"

namespace fieldstone::exchange {

/// Tells what a region's smooth ground is made of, by the recipe's paint rules and the edits. Each thread needs its
/// own, and the region must outlive it.
class SurfacePainter {
public:
    explicit SurfacePainter(const Region& region);

    /// The block just behind each vertex. It reads the edits of the box around them all, so they should be close.
    [[nodiscard]] std::vector<Block> blocks_behind(std::span<const MeshVertex> vertices);

private:
    [[nodiscard]] BlockPos block_behind(const MeshVertex& vertex) const;
    [[nodiscard]] std::vector<int> depths_of(std::span<const MeshVertex> bound);

    terrain::PointSampler sampler_;  // first, for its alignment
    const Region& region_;
};

}  // namespace fieldstone::exchange

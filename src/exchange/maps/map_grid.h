#pragma once

#include "fieldstone/region.h"
#include "voxel/far_columns.h"

namespace fieldstone::exchange {

/// Where the pixels of a map lie in a box.
///
/// An ordinary map's pixels are squares that cover the box. An engine takes pixels as the vertices of a mesh, so its
/// outermost pixels lie on the box's outermost columns.
struct MapGrid {
    static constexpr double least_stride = 0.001;

    /// The pixels along x or along z.
    struct Axis {
        double first = 0;             ///< the middle of the first pixel
        std::vector<double> middles;  ///< the middle of each pixel, or the nearest place in the box
        std::vector<int> blocks;      ///< the block at each of those
    };

    /// Throws `Error` if there would be too many pixels, or if the box does not suit the engine.
    MapGrid(const Box& box, const MapOptions& options);

    [[nodiscard]] glm::ivec2 size() const { return {x.blocks.size(), z.blocks.size()}; }

    /// The blocks along z of some rows.
    [[nodiscard]] std::span<const int> zs_of(Extent rows) const {
        return std::span(z.blocks).subspan(rows.low, rows.size());
    }

    double stride = 1;  ///< the number of blocks to a pixel
    Axis x;
    Axis z;
    std::vector<Extent> strips;  ///< the rows from the top, at most 32 at a time
};

/// The number of blocks to a pixel at which the longer side of a box's map has `pixels` pixels.
[[nodiscard]] double stride_for(const Box& box, int pixels);

}  // namespace fieldstone::exchange

#pragma once

#include <limits>

#include "voxel/chunk.h"
#include "voxel/shapes/shaped_blocks.h"

namespace fieldstone::light {

/// Whether a block keeps the open sky from what is under it. Light still spreads through foliage.
[[nodiscard]] inline bool shades(Block block) {
    if (!block.is_shaped()) {
        return block.is_dense();
    }
    const shapes::ShapedBlock& parts = shapes::parts_of(block);
    return parts.material.is_dense() &&
           (parts.geometry->is_closed(Face::neg_y) || parts.geometry->is_closed(Face::pos_y));
}

/// For the 32 x 32 columns of a column of chunks, the y of the highest block that `shades`.
struct ColumnTops {
    /// The top of a column that the sky lights all the way down.
    static constexpr std::int32_t none = -world_limit - 4 * chunk_size;

    ColumnTops() { heights.fill(none); }

    [[nodiscard]] std::int32_t& at(int x, int z) { return heights[z * chunk_size + x]; }
    [[nodiscard]] std::int32_t at(int x, int z) const { return heights[z * chunk_size + x]; }

    /// Narrows `lowest` and `highest`. Once it has been called, call it again after every change.
    void measure() {
        lowest = highest = heights[0];
        for (const std::int32_t height : heights) {
            lowest = height < lowest ? height : lowest;
            highest = height > highest ? height : highest;
        }
    }

    std::array<std::int32_t, chunk_area> heights;
    std::int32_t lowest = none;
    std::int32_t highest = -none;
};

/// The tops of the nine columns of chunks around a chunk, by `3 * (z + 1) + x + 1`. They are null in a world with no
/// sky, where full sky light is everywhere.
using Skyline = std::array<std::shared_ptr<const ColumnTops>, 9>;

}  // namespace fieldstone::light

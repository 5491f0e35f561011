#pragma once

#include "mesh/far/far_slopes.h"

namespace fieldstone::mesh {

[[nodiscard]] inline bool is_glazed(Block block) {
    return (block.is_shaped() ? block.material() : block).kind() == Block::Kind::glass;
}

/// Whether a distant block hides what is behind it. At a distance, leaves and shapes do.
[[nodiscard]] inline bool hides(Block block) {
    return block.is_dense() || (block.is_shaped() && !is_glazed(block));
}

/// Whether the face of a distant block shows beside another block.
[[nodiscard]] inline bool shows(Block block, Block beside) {
    if (hides(beside) || beside == block) {
        return false;
    }
    return hides(block) || beside == blocks::air || is_glazed(block) != is_glazed(beside);
}

/// Tells from a few heights for each side of a brick's columns that the next column hides it, as it does most sides.
class FarSides {
public:
    /// Measures the columns of the brick that some slopes were fitted to, and the columns around it.
    void measure(const FarColumns& columns, const FarOutlines& outlines, const FarSlopes::Tops& tops,
                 const BrickGrid& brick);

    /// A bit for each of a column's sides, ordered as `sideways`, of which a wall or the gable may show.
    [[nodiscard]] unsigned open_sides(int slot) const { return static_cast<unsigned>(open_sides_[slot]); }

private:
    void measure_column(const Column& column, Extent heights, int slot);

    template <int Side>
    void compare(const FarSlopes::Tops& tops);

    BrickGrid::Of<> opaque_ends_{};  ///< from the brick's bottom up to here, every block hides
    BrickGrid::Of<> wet_ends_{};     ///< from the brick's bottom up to here, every block hides or is water
    BrickGrid::Of<> dry_ends_{};     ///< above here is only water and air
    BrickGrid::Of<> ends_{};         ///< above here is only air
    BrickGrid::Of<> open_sides_{};
};

}  // namespace fieldstone::mesh

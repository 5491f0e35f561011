#pragma once

#include "mesh/far_slopes.h"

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
    void measure(const FarColumns& columns, const FarSlopes& slopes, glm::ivec2 first_cell, Extent heights);

    /// Whether it is certain that nothing shows below the gable of a cell's side, which is an index into `sideways`.
    [[nodiscard]] bool is_hidden(glm::ivec2 cell, int side) const {
        const Heights& own = sides_[slot(cell)][side];
        const Heights& next = sides_[slot(cell + sideways[side])][side ^ 1];
        return own.dry_end <= next.opaque_end && own.end <= next.wet_end;
    }

private:
    static constexpr int width = chunk_size / 2 + 2;

    struct Heights {
        int opaque_end = 0;  ///< from the brick's bottom up to here, every block hides
        int wet_end = 0;     ///< from the brick's bottom up to here, every block hides or is water
        int dry_end = 0;     ///< above here is only water and air
        int end = 0;         ///< above here is only air
    };

    [[nodiscard]] static Heights heights_of(const Column& column, Extent heights);
    [[nodiscard]] int slot(glm::ivec2 cell) const { return (cell.y - first_.y + 1) * width + cell.x - first_.x + 1; }

    glm::ivec2 first_{};
    std::array<std::array<Heights, sideways.size()>, std::size_t{width} * width> sides_;
};

}  // namespace fieldstone::mesh

#pragma once

#include "mesh/far_forms.h"
#include "voxel/far_land.h"

namespace fieldstone::mesh {

/// Turns the steps between a brick's columns of land into slopes. The tops that meet in a corner get one height there.
///
/// That height follows from the four columns around the corner alone, so the neighbouring brick finds the same. Where
/// land goes on into the brick above or below, the corner lies on the border, so no slope leaves its brick. Buildings,
/// pits, tall cliffs and the beds of waters keep their steps.
class FarSlopes {
public:
    static constexpr int first_level = 2;

    /// The corners at the two ends of a top's edge, in the order of its width. A side is an index into `sideways`.
    [[nodiscard]] static constexpr std::array<int, 2> ends_of(int side) {
        return side < 2 ? std::array{side, side + 2} : std::array{2 * side - 4, 2 * side - 3};
    }

    /// The top of a column of land.
    struct Top {
        Extent solid;  ///< the heights of the solid blocks that end in this top
        int base = 0;  ///< the height from which the lifts count
        Block block;
        Lifts lifts;
        std::array<int, 4> heights{};  ///< of the corners

        /// The lower and the higher end of the edge on a side.
        [[nodiscard]] Extent edge(int side) const {
            const auto [first, second] = ends_of(side);
            return {std::min(heights[first], heights[second]), std::max(heights[first], heights[second])};
        }
    };

    /// Fits the slopes of one brick. The columns must last until the next call.
    void fit(const FarColumns& columns, const FarLand& land, glm::ivec2 first_cell, Extent heights);

    /// A cell's top, or null if the cell has no bare land in this brick. The cell may be just outside the brick.
    [[nodiscard]] const Top* top_of(glm::ivec2 cell) const {
        const std::optional<Top>& top = tops_[slot(cell)];
        return top ? &*top : nullptr;
    }

    /// A column as one of its sides sees it: ending at the lower end of that edge. The result may be `scratch`.
    [[nodiscard]] const Column& side_of(glm::ivec2 cell, int side, Column& scratch) const;

    /// The rest of that side, for a cell that has a top: the triangle between the edge and its lower end.
    [[nodiscard]] Lifts gable_of(glm::ivec2 cell, int side) const;

    /// Whether the next column hides that gable.
    [[nodiscard]] bool is_gable_covered(glm::ivec2 cell, int side) const;

private:
    static constexpr int width = chunk_size / 2 + 2;

    [[nodiscard]] int slot(glm::ivec2 cell) const { return (cell.y - first_.y + 1) * width + cell.x - first_.x + 1; }
    [[nodiscard]] std::optional<Top> find_top(const FarLand& land, glm::ivec2 cell) const;
    [[nodiscard]] std::optional<int> anchor_at(const FarLand& land, glm::ivec2 corner) const;
    void join(const FarLand& land, glm::ivec2 corner);

    const FarColumns* columns_ = nullptr;
    glm::ivec2 first_{};
    Extent heights_;
    int step_ = 1;  ///< the blocks in one unit of `Lifts`, which is a power of two
    int step_bits_ = 0;
    std::array<std::optional<Top>, std::size_t{width} * width> tops_;
};

}  // namespace fieldstone::mesh

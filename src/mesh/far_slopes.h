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

    /// The top of a column of land.
    struct Top {
        Extent solid;  ///< the heights of the solid blocks that end in this top
        int base = 0;  ///< the height from which the lifts count
        Block block;
        Lifts lifts;
    };

    /// The triangle of a column's side that lies between a sloped edge and the edge's lower end.
    struct Gable {
        Lifts lifts;
        bool is_covered = false;  ///< the next column hides it
    };

    /// Fits the slopes of one brick. The columns must last until the next call.
    void fit(const FarColumns& columns, const FarLand& land, glm::ivec2 first_cell, Extent heights);

    /// A cell's top, or null if the cell has no bare land in this brick. The cell may be just outside the brick.
    [[nodiscard]] const Top* top_of(glm::ivec2 cell) const {
        const std::optional<Top>& top = tops_[slot(cell)];
        return top ? &*top : nullptr;
    }

    /// The height of one of a top's corners.
    [[nodiscard]] int height_of(const Top& top, int corner) const;

    /// A column as one of its sides sees it: ending at the lower end of that edge. The result may be `scratch`.
    [[nodiscard]] const Column& side_of(glm::ivec2 cell, Face face, Column& scratch) const;

    /// The rest of that side, unless the edge is level.
    [[nodiscard]] std::optional<Gable> gable_of(glm::ivec2 cell, Face face) const;

private:
    static constexpr int side = chunk_size / 2 + 2;

    [[nodiscard]] int slot(glm::ivec2 cell) const { return (cell.y - first_.y + 1) * side + cell.x - first_.x + 1; }
    [[nodiscard]] std::optional<Top> find_top(const FarLand& land, glm::ivec2 cell) const;
    [[nodiscard]] std::optional<int> anchor_at(const FarLand& land, glm::ivec2 corner) const;
    void join(const FarLand& land, glm::ivec2 corner);

    const FarColumns* columns_ = nullptr;
    glm::ivec2 first_{};
    Extent heights_;
    int step_ = 1;  ///< the blocks in one unit of `Lifts`
    std::array<std::optional<Top>, std::size_t{side} * side> tops_;
};

}  // namespace fieldstone::mesh

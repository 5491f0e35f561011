#pragma once

#include "mesh/far/far_forms.h"
#include "mesh/far/far_outlines.h"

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

    /// The tops of a brick's columns. A column that has no bare land in the brick has no top, and no other values.
    struct Tops {
        BrickGrid::Of<> exists;  ///< 1 or 0
        BrickGrid::Of<> low;     ///< the solid blocks that end in the top begin here
        BrickGrid::Of<> high;    ///< and they end here
        BrickGrid::Of<> base;    ///< the height from which the lifts count
        BrickGrid::Of<Block> block;
        std::array<BrickGrid::Of<>, 4> corners;  ///< their heights
        std::array<BrickGrid::Of<>, 4> rises;    ///< the corners again, as `Lifts` has them

        [[nodiscard]] bool has(int slot) const { return exists[slot] != 0; }
        [[nodiscard]] Extent solid(int slot) const { return {low[slot], high[slot]}; }

        [[nodiscard]] Lifts lifts(int slot) const {
            const auto of = [&](int corner) { return static_cast<std::int8_t>(rises[corner][slot]); };
            return {{of(0), of(1), of(2), of(3)}};
        }

        /// The lower and the higher end of the edge on a side.
        [[nodiscard]] Extent edge(int slot, int side) const {
            const int first = corners[ends_of(side)[0]][slot];
            const int second = corners[ends_of(side)[1]][slot];
            return {std::min(first, second), std::max(first, second)};
        }
    };

    explicit FarSlopes(Shortcuts shortcuts) : shortcuts_(shortcuts) {}

    /// Fits the slopes of one brick. The columns and their outlines must last until the next call.
    void fit(const FarColumns& columns, const FarOutlines& outlines, const FarLand& land, const BrickGrid& brick);

    [[nodiscard]] const Tops& tops() const { return tops_; }

    /// A column as one of its sides sees it: ending at the lower end of that edge. The result may be `scratch`.
    [[nodiscard]] const Column& side_of(glm::ivec2 cell, int side, Column& scratch) const;

    /// The rest of that side, for a cell that has a top: the triangle between the edge and its lower end.
    [[nodiscard]] Lifts gable_of(glm::ivec2 cell, int side) const;

    /// Whether the next column hides that gable.
    [[nodiscard]] bool is_gable_covered(glm::ivec2 cell, int side) const;

private:
    static constexpr int unjoined = std::numeric_limits<int>::min();
    static constexpr int undecided = unjoined + 1;

    void find_top(const FarLand& land, glm::ivec2 cell, int slot);
    void set_top(int slot, Extent solid, int base, Block block);
    void join_gentle_corners();
    [[nodiscard]] std::optional<int> anchor_at(const FarLand& land, glm::ivec2 corner) const;
    [[nodiscard]] int join(const FarLand& land, glm::ivec2 corner) const;
    void lift_tops();

    /// The mean of a corner is rounded to no finer a grid than the columns have, so that a low step makes a slope of
    /// one column. That grid is 2 to the power of this.
    [[nodiscard]] int grid_bits() const { return step_bits_ + (columns_->tile().level < 4 ? 1 : 0); }

    Shortcuts shortcuts_;
    const FarColumns* columns_ = nullptr;
    const FarOutlines* outlines_ = nullptr;
    BrickGrid brick_;
    int step_ = 1;  ///< the blocks in one unit of `Lifts`, which is a power of two
    int step_bits_ = 0;
    Tops tops_{};
    std::array<int, BrickGrid::area + BrickGrid::first_inner> joints_{};  ///< the height at each cell's first corner
};

}  // namespace fieldstone::mesh

#pragma once

#include "terrain/formulas/sampler.h"
#include "voxel/far_columns.h"

namespace fieldstone::terrain {

/// Finds roughly where a tile's columns have ground and water, by sampling layers from the top down.
///
/// Under an open sky it leaves out what daylight never shows: slits in thick ground, and the caves of deep rock.
class FarScanner {
public:
    /// The runs of one material in a column, from the top down. Each goes from the lowest layer in which it was
    /// found up to just above the highest.
    using Runs = std::vector<Extent>;

    /// The compiled recipe must outlive this object.
    explicit FarScanner(const FormulaTerrain& compiled);

    /// The distance between the layers at a level of detail. Where that is cheap, the step stays short enough to meet
    /// an island in the sky.
    [[nodiscard]] int step_at(int level) const {
        const int half_stride = 1 << (level <= 2 ? level : level - 1);
        return compiled_.sky.is_open ? std::min(half_stride, std::max(16, half_stride / 4)) : half_stride;
    }

    /// Scans the multiples of the step among `heights`, which must start and end with a multiple. Notes in `columns`
    /// which columns are shaded from higher up.
    void scan(FarColumns& columns, Extent heights);

    [[nodiscard]] Runs& ground(glm::ivec2 cell) { return ground_.runs[FarColumns::slot(cell)]; }
    [[nodiscard]] Runs& water(glm::ivec2 cell) { return water_.runs[FarColumns::slot(cell)]; }

    /// One bit for each column of the tile, and one bit for each column of its rim.
    using Layer = std::array<LayerMask, 2>;

    /// The columns of the scanned tile in which there is ground or water at a height that the scan has covered.
    [[nodiscard]] Layer where(int output, int y);
    [[nodiscard]] static bool has(const Layer& layer, glm::ivec2 cell);

    /// The evaluators of the scanned tile and of its rim, and a cell's number among their columns, for a `Borrower`.
    [[nodiscard]] std::array<const formula::Evaluator*, 2> evaluators() {
        return {&samplers_[0].evaluator(), &samplers_[1].evaluator()};
    }
    [[nodiscard]] static int column_of(glm::ivec2 cell);

private:
    /// The runs of one material so far.
    struct Tracker {
        std::vector<Runs> runs = std::vector<Runs>(FarColumns::side * FarColumns::side);
        Layer last;

        void descend(const Layer& layer, int y, int step);
    };

    void bind(TilePos tile);
    [[nodiscard]] Verdict verdict(int output, int low, int high);
    [[nodiscard]] bool is_absent(int output, int low, int high);
    [[nodiscard]] int highest_possible(int output, Extent heights);
    [[nodiscard]] bool is_rock(int y);
    [[nodiscard]] Layer shade_from_above(int top);

    /// These two functions return how many layers they have dealt with.
    [[nodiscard]] int sample(int y, Layer& shaded);
    [[nodiscard]] int leap_through_rock(int y);

    const FormulaTerrain& compiled_;
    std::array<Sampler, 2> samplers_;
    Sampler probes_;  ///< for one row of columns, which are spread over the tile
    int step_ = 1;
    int bottom_ = 0;
    std::array<Extent, 2> empty_;  ///< for ground and for water, heights at the top of the scan that have none
    int layers_in_rock_ = 0;
    Tracker ground_;
    Tracker water_;
};

}  // namespace fieldstone::terrain

#pragma once

#include <memory>

#include "formula/compile/margin.h"
#include "formula/evaluate/evaluator.h"
#include "terrain/formulas/formula_paint.h"
#include "terrain/formulas/formula_terrain.h"
#include "terrain/height_sampler.h"
#include "terrain/layer_mask.h"

namespace fieldstone::terrain {

/// A terrain's formulas, compiled for finding the heights between blocks at which ground and water end.
struct HeightTape {
    /// A condition's output on the tape. The outputs of its margins follow it.
    struct Condition {
        int output = 0;
        formula::Margins margins;
    };

    explicit HeightTape(const FormulaTerrain& compiled);

    Condition solid;
    Condition water;
    formula::Tape tape;
    PaintTape paints;
};

/// Finds the heights at which formulas change from true to false, more exactly than to the block.
///
/// Heights that interval arithmetic shows to be empty are skipped. Where it shows nothing for 64 empty layers on end,
/// only every eighth is looked at, so something thinner may be missed there.
class FormulaHeights final : public HeightSampler {
public:
    FormulaHeights(std::shared_ptr<const HeightTape> tape, const formula::Kernels& kernels, int base);

    void bind(const HeightGrid& grid) override;
    [[nodiscard]] Heights ground() override;
    [[nodiscard]] Heights underside() override;
    [[nodiscard]] Heights water(const Heights& ground) override;
    [[nodiscard]] Paints top_paint(const Heights& ground) override;
    [[nodiscard]] Paints underside_paint(const Heights& ground, const Heights& underside) override;

private:
    using Condition = HeightTape::Condition;

    /// Goes through the layers from `first` to `last`, up or down.
    [[nodiscard]] Heights search(const Condition& condition, int first, int last);
    [[nodiscard]] formula::Interval bounds(int output, int layer, int other_layer);
    [[nodiscard]] LayerMask where(int output, int layer);

    /// Sets the heights of `cells`, where the condition holds at layer `inside` and not at the next, `outside`.
    void interpolate(const Condition& condition, const LayerMask& cells, int inside, int outside, Heights& heights);

    std::shared_ptr<const HeightTape> tape_;
    const formula::Kernels& kernels_;
    int base_;
    formula::Evaluator evaluator_;
    HeightGrid grid_;
    FormulaPaint paint_;
    std::vector<int> cells_;
    std::array<std::vector<double>, 2> margins_;  ///< inside and outside: all the margins of one cell, then of the next
};

}  // namespace fieldstone::terrain

#pragma once

#include <memory>

#include "formula/compile/margin.h"
#include "formula/evaluate/evaluator.h"
#include "terrain/formulas/formula_paint.h"
#include "terrain/formulas/formula_streams.h"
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

    /// The tape for pictures, of `Layout::points`. If `is_search_shared`, it begins with the outputs of `tape`, and
    /// serves the search too, so that a costly height is computed once.
    formula::Tape picture;
    bool is_search_shared = false;
    PaintOutputs paints;
    std::optional<StreamTape> streams;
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
    [[nodiscard]] Streams streams() override;

private:
    using Condition = HeightTape::Condition;

    /// The evaluator of the picture's tape, bound to the grid.
    [[nodiscard]] formula::Evaluator& picture();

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
    formula::Evaluator picture_;
    formula::Evaluator* searched_ = &evaluator_;  ///< one of those two
    HeightGrid grid_;
    bool is_picture_bound_ = false;
    std::optional<FormulaStreams> streams_;
    std::vector<int> cells_;
    std::array<std::vector<double>, 2> margins_;  ///< inside and outside: all the margins of one cell, then of the next
};

}  // namespace fieldstone::terrain

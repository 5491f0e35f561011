#pragma once

#include <vector>

#include "formula/compile/margin.h"
#include "terrain/formulas/formula_terrain.h"
#include "terrain/height_sampler.h"

namespace fieldstone::terrain {

/// Where a terrain's paint and tree rules are among the outputs of a tape of `Layout::points`.
struct PaintOutputs {
    struct Rule {
        Block block;
        int group = 0;   ///< rules that give the same block share a group; the stone beneath all rules has group 0
        int output = 0;  ///< the outputs of its margins follow it
        formula::Margins margins;
        std::optional<int> colour_output;
        bool has_strata = false;  ///< whether its colour varies with the height
    };

    /// Adds the rules to `outputs`. The terrain must outlive the result.
    [[nodiscard]] static PaintOutputs of(const FormulaTerrain& compiled, formula::Graph& graph,
                                         std::vector<formula::NodeId>& outputs, bool has_margins);

    std::vector<Rule> rules;
    std::vector<std::pair<const TreeRule*, int>> trees;  ///< with the output that says where each grows
};

/// Paints the columns of a grid at their smooth heights. The margins of the rules say where between two columns a
/// border lies, so borders are as smooth as the formulas, at no further samples.
class FormulaPaint {
public:
    /// The arguments must outlive this object. Heights count from `base`.
    FormulaPaint(const PaintOutputs& outputs, formula::Evaluator& evaluator, const formula::Kernels& kernels, int base)
        : outputs_(outputs), kernels_(kernels), base_(base), evaluator_(evaluator) {}

    // These paint the grid that the evaluator is bound to.
    [[nodiscard]] Paints top(const Heights& ground);
    [[nodiscard]] Paints underside(const Heights& ground, const Heights& underside);

private:
    using Layer = std::array<double, formula::layer_cells>;

    /// Chooses the heights that lie `inwards` of a surface. Returns false if there are none.
    bool choose_heights(const Heights& surface, double inwards);
    [[nodiscard]] formula::Rows evaluate(int output, const Layer& ys);
    void apply_rules(const Heights& surface, Paints& paints);
    void colour(const PaintOutputs::Rule& rule, Paints& paints);
    void measure_borders(int index, Paints& paints);
    void find_forests(Paints& paints);

    alignas(64) Layer ys_{};
    alignas(64) Layer depths_{};
    const PaintOutputs& outputs_;
    const formula::Kernels& kernels_;
    int base_;
    formula::Evaluator& evaluator_;
    Layer rises_{};                                    ///< the range of heights that each column stands for
    std::array<int, formula::layer_cells> rule_of_{};  ///< the number of rules for bare stone, and -1 for no ground
    std::vector<double> margins_;                      ///< all the margins of one cell, then of the next
};

}  // namespace fieldstone::terrain

#pragma once

#include "formula/evaluate/evaluator.h"
#include "terrain/formulas/formula_terrain.h"
#include "terrain/height_sampler.h"

namespace fieldstone::terrain {

/// What it takes to find the rivers of the `drain` that a terrain's water comes from.
struct StreamTape {
    /// Nothing if the water does not come from a `drain`. Adds the distance and then the flow to `outputs`, which the
    /// caller compiles with what else it needs of the same columns.
    [[nodiscard]] static std::optional<StreamTape> of(const FormulaTerrain& compiled, formula::Graph& graph,
                                                      std::vector<formula::NodeId>& outputs);

    int distance_output = 0;
    double reach = 0;        ///< the distance to water is known up to this many blocks
    formula::Tape distance;  ///< the distance alone, for scattered columns
};

/// Finds the rivers that run between the columns of a grid, by following the distance to water downhill.
class FormulaStreams {
public:
    /// The tape and the kernels must outlive this object.
    FormulaStreams(const StreamTape& tape, const formula::Kernels& kernels)
        : tape_(tape), evaluator_(tape.distance, kernels) {}

    /// `columns` has the outputs that `StreamTape::of` added, and is bound to the grid.
    [[nodiscard]] Streams find(const HeightGrid& grid, formula::Evaluator& columns);

private:
    /// The distance to water at a shift from each of some cells.
    [[nodiscard]] std::vector<double> distances_at(const HeightGrid& grid, std::span<const int> cells,
                                                   glm::dvec2 shift);

    const StreamTape& tape_;
    formula::Evaluator evaluator_;
};

}  // namespace fieldstone::terrain

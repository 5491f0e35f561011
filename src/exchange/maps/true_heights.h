#pragma once

#include "terrain/formulas/formula_terrain.h"
#include "terrain/layer_mask.h"

namespace fieldstone::exchange {

/// Finds the heights at which a recipe's ground and water end, at any places and to 1/16,384 of a block, given heights
/// that are nearly right. Each thread needs its own, and the formulas must outlive it.
class TrueHeights {
public:
    /// Where to look in one place.
    struct Search {
        double start = 0;  ///< the search goes up from here if the condition holds here, and otherwise down
        double lowest = 0;
        double highest = 0;  ///< the result if the condition holds all the way up
    };

    explicit TrueHeights(const terrain::FormulaTerrain& compiled);

    /// Moves to 1 to 1,024 places, each an x and a z.
    void bind(std::span<const glm::dvec2> places, double spacing);

    /// For each place, the top of where a condition holds; NaN if it holds nowhere on the way down.
    [[nodiscard]] std::vector<double> tops(int output, std::span<const Search> searches);

private:
    using Layer = std::array<double, chunk_area>;

    /// What formulas see of a coordinate.
    [[nodiscard]] double reduced(double coordinate) const;

    /// The places where a condition holds at `heights_`, of which the first `count` are set.
    [[nodiscard]] terrain::LayerMask where(int output, std::size_t count);

    alignas(64) Layer heights_{};
    const terrain::FormulaTerrain& compiled_;
    formula::Evaluator evaluator_;
};

}  // namespace fieldstone::exchange

#pragma once

#include "exchange/surface/surface.h"
#include "formula/compile/tape.h"

namespace fieldstone::exchange {

/// The tapes that tell where a recipe's ground is, or its ground and its water together, between the centres of its
/// blocks too. A `hash` of the coordinates has one value for each block, as it has in the world.
struct ShapeProgram {
    static constexpr int inside_output = 0;
    static constexpr int water_output = 1;         ///< of `grid`, for the water
    static constexpr int first_margin_output = 1;  ///< of `points`; see `formula::Margins`

    ShapeProgram(const terrain::FormulaTerrain& compiled, SmoothOptions::Substance substance);

    bool has_water = false;
    bool is_precise = false;  ///< whether it has no noise or pictures, whose values have only the precision of floats
    formula::Tape grid;
    formula::Tape points;
};

}  // namespace fieldstone::exchange

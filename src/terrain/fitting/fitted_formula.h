#pragma once

#include <optional>

#include "base/coordinates.h"
#include "fieldstone/terrain.h"

namespace fieldstone::terrain {

/// How a pasted formula becomes a world.
struct FormulaOptions {
    bool is_z_up = false;
    bool fits = true;  ///< otherwise a unit stays a block, and the recipe has nothing but the formula
    std::int64_t seed = 0;
    bool reads_files = true;  ///< whether the pictures that it names are read, from the current folder
};

struct FittedFormula {
    Recipe recipe;
    std::string note;  ///< what was done to it, for the user; empty if nothing was
};

/// A recipe that shows a formula at a good size, from a good place. Throws `Error` for a fault in the formula.
[[nodiscard]] FittedFormula fit_formula(std::string_view formula, const FormulaOptions& options);

/// What to tell the user before showing a world: that there is nothing to see, or else `note`.
[[nodiscard]] std::string remark_on(const Recipe& recipe, const Terrain& terrain, bool has_edits,
                                    const std::string& note);

/// The box around a bounded terrain, or two periods of one that repeats. Nothing for any other.
[[nodiscard]] std::optional<Box> box_of_whole(const Terrain& terrain);

}  // namespace fieldstone::terrain

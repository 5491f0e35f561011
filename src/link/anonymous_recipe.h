#pragma once

#include "fieldstone/recipe.h"

namespace fieldstone::link {

/// A recipe for the same world that tells nothing of this machine: its files are named without their folders, and
/// all comments are left out, also those inside formulas. Throws `Error` if a folder cannot be taken out.
[[nodiscard]] Recipe anonymous_recipe(const Recipe& recipe);

}  // namespace fieldstone::link

#pragma once

#include "fieldstone/recipe.h"

namespace fieldstone::link {

/// A recipe for the same world that tells nothing of this machine: its files are named without their folders, and the
/// comments that have a path, an address or a password are left out. Throws `Error` if a folder cannot be taken out.
[[nodiscard]] Recipe anonymous_recipe(const Recipe& recipe);

}  // namespace fieldstone::link

#pragma once

#include "recipe/recipe_spec.h"

namespace fieldstone::recipe {

/// Whether a file is a picture or a file of heights, by its first bytes or its name. Throws `Error` if it cannot be
/// read.
[[nodiscard]] bool is_heightmap_file(const std::filesystem::path& file);

/// Writes a recipe for the land that such a file shows, with the file among its own. Throws `Error`.
[[nodiscard]] RecipeSpec recipe_of_heightmap(const std::filesystem::path& file);

}  // namespace fieldstone::recipe

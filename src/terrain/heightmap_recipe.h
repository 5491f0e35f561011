#pragma once

#include "terrain/recipe_spec.h"

namespace fieldstone::terrain {

/// Writes a recipe for the land that a PNG shows, with the picture among its files. Throws `Error`.
[[nodiscard]] RecipeSpec recipe_of_heightmap(const std::filesystem::path& file);

}  // namespace fieldstone::terrain

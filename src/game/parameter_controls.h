#pragma once

#include "game/live_recipe.h"
#include "game/overlay.h"

namespace fieldstone::game {

/// A row for the seed and for each parameter of a recipe, in the current window.
void draw_parameter_controls(Overlay& overlay, LiveRecipe& recipe);

}  // namespace fieldstone::game

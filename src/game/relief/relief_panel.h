#pragma once

#include "view/relief_mode.h"

namespace fieldstone::game {

/// Adds the widgets for the bands, the trees and the rotation to the current ImGui window, or else the reason why there
/// is no relief.
void draw_relief_panel(view::ReliefMode& relief);

}  // namespace fieldstone::game

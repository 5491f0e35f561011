#pragma once

#include "game/session/panels.h"
#include "view/world_view.h"

namespace fieldstone::game {

/// Writes the game's state as one line of the debug log, for bug reports and for the tests that drive the window.
void log_frame(sandbox::Sandbox& sandbox, const sandbox::GameLoop& loop, const Panels& panels,
               const view::WorldView& view, MouseMode mouse, glm::ivec2 size);

}  // namespace fieldstone::game

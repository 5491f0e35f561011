#pragma once

#include "game/ui/overlay.h"
#include "sandbox/sandbox.h"

namespace fieldstone::game {

/// Draws the player's steps into the current window, the newest first. A click goes back or forward to a step.
void draw_history_list(Overlay& overlay, sandbox::Sandbox& sandbox);

}  // namespace fieldstone::game

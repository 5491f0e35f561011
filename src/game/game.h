#pragma once

#include <optional>

#include "fieldstone/renderer.h"
#include "sandbox/sandbox.h"
#include "view/default_view.h"

namespace fieldstone::game {

/// The workers when no number is asked for. They leave a processor to the frames.
[[nodiscard]] int default_threads();

struct GameOptions {
    glm::ivec2 size{1280, 720};
    std::optional<int> view;  ///< overrides the setting until the user changes the setting
    int threads = 0;
    std::string gpu = "auto";   ///< as for `Offscreen`
    RendererOptions renderer;   ///< a quality here overrides the setting in the same way
    bool drag_to_look = false;  ///< never capture the mouse
    bool starts_in_relief = false;
    std::optional<net::Address> listen;  ///< the address at which friends join; by default on all networks
};

/// Opens the window on a world, or else on the start menu, and runs until the window is closed or a signal ends the
/// game. Throws `Error` if the window cannot be opened, or if a signal came and the work could not be saved anywhere.
void run(const GameOptions& options, std::optional<sandbox::Launch> launch);

}  // namespace fieldstone::game

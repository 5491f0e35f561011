#pragma once

#include <optional>
#include <string>

#include "fieldstone/physics.h"
#include "fieldstone/renderer.h"

namespace fieldstone::game {

/// The view distance when none is asked for.
inline constexpr int default_view = 384;
inline constexpr int default_software_view = 256;

struct GameOptions {
    std::string title;
    glm::ivec2 size{1280, 720};
    Player player;
    std::optional<int> view;
    int threads = 0;
    RendererOptions renderer;
    bool drag_to_look = false;  ///< never capture the mouse
};

/// Opens the window and runs until it is closed. Throws `Error` if it cannot be opened.
void play(const Terrain& terrain, const GameOptions& options);

}  // namespace fieldstone::game

#pragma once

// What is drawn over the world. Call these between `Overlay::begin` and `Overlay::end`.

#include <string>

#include "fieldstone/renderer.h"
#include "game/gameplay.h"
#include "game/overlay.h"

namespace fieldstone::game {

struct Statistics {
    std::string device;
    double frame_seconds = 0;
    Player player;
    std::optional<RayHit> target;
    WorldStats world;
    FrameStats frame;
};

enum class MenuChoice : std::uint8_t { none, resume, quit };

void draw_crosshair(const Overlay& overlay);
void draw_hotbar(Overlay& overlay, const Hotbar& hotbar);

/// One line, centred above the hotbar.
void draw_notice(const Overlay& overlay, const std::string& text);

void draw_statistics(const Overlay& overlay, const Statistics& statistics);

/// Resume and Quit, with the controls.
[[nodiscard]] MenuChoice draw_menu(const Overlay& overlay);

}  // namespace fieldstone::game

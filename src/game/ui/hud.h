#pragma once

// What is drawn over the world. Call these functions between `Overlay::begin` and `Overlay::end`.

#include <string>

#include "fieldstone/renderer.h"
#include "game/ui/overlay.h"
#include "sandbox/building/placer.h"
#include "sandbox/building/selection.h"
#include "sandbox/gameplay.h"

namespace fieldstone::game {

struct Statistics {
    std::string device;
    double frame_seconds = 0;
    Player player;
    std::optional<RayHit> target;
    WorldStats world;
    FrameStats frame;
    Moment moment;
    Quality quality = Quality::fast;
};

void draw_crosshair(const Overlay& overlay);
void draw_hotbar(Overlay& overlay, const sandbox::Hotbar& hotbar);

/// Draws text centred above the hotbar, in the part of the screen that is `width` wide.
void draw_notice(const Overlay& overlay, std::string_view text, float width);

/// Draws a recipe's fault with its line and caret.
void draw_fault(const Overlay& overlay, const std::string& report);

/// Draws why the save cannot be written, at the top of the part of the screen that is `width` wide.
void draw_save_fault(const Overlay& overlay, const std::string& fault, float width);

/// Draws a bar that is filled to `share`, below the middle of that part of the screen.
void draw_progress(const Overlay& overlay, double share, float width, std::string_view label = "Working");

void draw_statistics(const Overlay& overlay, const Statistics& statistics);

/// Begins a window at the top left with the world's name, the values that keys change, and the solid share if it is
/// known. More may be added before `ImGui::End`.
void begin_world_card(const Overlay& overlay, const Recipe& recipe, const Bindings& bindings,
                      std::optional<double> solid_share);

/// Adds rows to the card: the keys of the building tools, and the size of the selection.
void draw_building_hints(const Overlay& overlay, const Bindings& bindings, const sandbox::Selection& selection);

/// Adds rows to the card: where a model is, and the keys that place it.
void draw_placing_hints(const Overlay& overlay, const Box& model, const sandbox::Placer& placer);

/// Adds a row to the card: some keys, and what they do.
void draw_key_hint(const Overlay& overlay, const std::string& keys, const std::string& effect);

}  // namespace fieldstone::game

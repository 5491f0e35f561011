#pragma once

#include "game/overlay.h"

namespace fieldstone::game {

enum class MenuChoice : std::uint8_t { none, resume, return_to_start, settings, leave_world, quit };

/// The buttons, beside a list of the controls.
[[nodiscard]] MenuChoice draw_pause_menu(Overlay& overlay, const Bindings& bindings);

}  // namespace fieldstone::game

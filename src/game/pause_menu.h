#pragma once

#include "edit/clock.h"
#include "game/overlay.h"
#include "store/save.h"

namespace fieldstone::game {

enum class MenuChoice : std::uint8_t { none, resume, return_to_start, settings, leave_world, quit };

/// The buttons and where the world is saved, beside a list of the controls, above the time of day and the season.
[[nodiscard]] MenuChoice draw_pause_menu(Overlay& overlay, const Bindings& bindings, const store::SaveStatus& save,
                                         edit::Clock& clock);

}  // namespace fieldstone::game

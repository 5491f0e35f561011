#pragma once

#include "sandbox/building/places.h"

namespace fieldstone::sandbox {

/// Adds `tp`, `mark`, `unmark`, `places`, `speed` and `symmetry`, in place of any that a server offers under those
/// names. The places and the gameplay must outlive the use of the table.
void add_player_commands(CommandTable& table, Places& places, Gameplay& gameplay);

}  // namespace fieldstone::sandbox

#pragma once

// The places that players have marked, in a save's settings.

#include <span>

#include "fieldstone/player_lists.h"
#include "store/save.h"

namespace fieldstone::edit {

/// Throws `Error` with the cause unless a save and a server would take the places.
void require_sound(std::span<const NamedPlace> places);

/// Leaves out what is damaged.
[[nodiscard]] std::vector<NamedPlace> read_places(const store::Save& save, const std::string& player);

/// Replaces all of a player's places by some that are sound.
void write_places(store::Save& save, const std::string& player, std::span<const NamedPlace> places);

}  // namespace fieldstone::edit

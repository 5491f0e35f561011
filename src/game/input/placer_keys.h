#pragma once

#include "game/input/event.h"
#include "sandbox/building/placer.h"

namespace fieldstone::game {

inline constexpr int turn_model_key = 'R';
inline constexpr int mirror_model_key = 'M';
inline constexpr int model_air_key = 'O';

/// Moves, turns, mirrors, places or dismisses a model that is being imported or pasted. Returns true if the key was
/// used.
bool steer_placer(sandbox::Placer& placer, const Event& event);

}  // namespace fieldstone::game

#pragma once

#include "sound/clips.h"
#include "sound/synthesis.h"

namespace fieldstone::sound {

/// Synthesises one variant of an effect. It starts and ends in silence.
[[nodiscard]] Signal make_effect(Effect effect, Material material, Dice& dice);

}  // namespace fieldstone::sound

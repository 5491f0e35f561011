#pragma once

#include "sound/clips.h"
#include "sound/synthesis.h"

namespace fieldstone::sound {

/// Synthesises a signal whose end runs into its start without a seam.
[[nodiscard]] Signal make_loop(Ambience ambience, Dice& dice);

}  // namespace fieldstone::sound

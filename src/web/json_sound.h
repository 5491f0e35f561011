#pragma once

// Sound for the page, which plays it through Web Audio. web/src/protocol.ts has the same shapes.

#include "sound/heard.h"
#include "web/json_input.h"

namespace fieldstone::web {

/// The `Heard` of a frame, with distance and direction worked out as a gain and a pan. It is null for silence.
[[nodiscard]] Json sound_state(const sound::Heard& heard);

/// Answers the request `soundClip`. Throws `Error` for an unknown clip.
[[nodiscard]] Json sound_clip(const Json& arguments);

}  // namespace fieldstone::web

#pragma once

// Photo mode, as the page shows and sets it. web/src/protocol.ts has the same shapes.

#include "web/json_input.h"

namespace fieldstone::web {

/// All that the panel shows. It is null outside photo mode.
[[nodiscard]] Json photo_state(Visit& visit);

/// The progress of a picture or a film. It is null once all their files are written.
[[nodiscard]] Json shoot_state(sandbox::PhotoMode& photo);

/// Answers the request of its name. Outside photo mode it does nothing.
Json use_photo(const Json& arguments, Visit& visit);

}  // namespace fieldstone::web

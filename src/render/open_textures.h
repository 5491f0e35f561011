#pragma once

#include <span>

#include "render/texture_patterns.h"

namespace fieldstone::render {

/// The textures that light passes or comes from: plants, glass and lamps.
[[nodiscard]] std::span<const Painter> open_painters();

}  // namespace fieldstone::render

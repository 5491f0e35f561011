#pragma once

#include <span>

#include "render/texture_patterns.h"

namespace fieldstone::render {

/// The textures of worked materials: dressed stone, joinery, metals, tiles and wool.
[[nodiscard]] std::span<const Painter> building_painters();

}  // namespace fieldstone::render

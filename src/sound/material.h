#pragma once

#include <cstdint>

#include "fieldstone/block.h"

namespace fieldstone::sound {

/// What a block sounds like.
enum class Material : std::uint8_t { stone, wood, soil, sand, gravel, snow, glass, metal, wool, leaves };

inline constexpr int material_count = 10;

/// The material follows from a block's kind and the words of its name, so "mygame.oak_planks" is wood too. A shaped
/// block sounds like what it is made of, and a block with no telling word is stone.
[[nodiscard]] Material material_of(Block block);

}  // namespace fieldstone::sound

#pragma once

#include "voxel/imported/minecraft_state.h"

namespace fieldstone::formats {

/// The id of the block entity that a block would have, such as "minecraft:sign" for any sign.
[[nodiscard]] std::string block_entity_id(const MinecraftState& state);

}  // namespace fieldstone::formats

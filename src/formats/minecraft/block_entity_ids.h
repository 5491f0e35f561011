#pragma once

#include "voxel/imported/minecraft_state.h"

namespace fieldstone::formats {

/// The id of the block entity that a block would have, such as "minecraft:sign" for any sign.
[[nodiscard]] std::string block_entity_id(const MinecraftState& state);

/// The payload of an empty block entity for a block that Minecraft draws only if it has one; otherwise nothing.
[[nodiscard]] std::string empty_contents_for(const MinecraftState& state);

}  // namespace fieldstone::formats

#pragma once

// Translation between Minecraft's blocks and ours, with their shapes and states.

#include "formats/minecraft/minecraft_names.h"
#include "voxel/imported/minecraft_state.h"

namespace fieldstone::formats {

/// The block for any name without its state, in its shape and its default state. Only the kinds of air give air.
[[nodiscard]] Match match_minecraft_shape(std::string_view name);

/// The look of a state, from the block that its name has matched. It has those of Minecraft's properties that we have
/// too, and some others, such as `lit`, choose another look. All that is waterlogged has water, unless it is a cube.
[[nodiscard]] Block in_minecraft_state(Block block, const MinecraftState& theirs);

/// A valid name and state in Minecraft 1.20.4 for any block. A shaped block gets the nearest material that Minecraft
/// has in its shape.
[[nodiscard]] MinecraftName minecraft_state_of(Block block);

}  // namespace fieldstone::formats

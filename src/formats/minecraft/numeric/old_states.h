#pragma once

// Structures and Litematica files from before Minecraft 1.13 have palettes too, but in that time's words, such as
// `wool[color=red]`.

#include "voxel/imported/minecraft_state.h"

namespace fieldstone::formats {

/// Whether a state could be in those words.
[[nodiscard]] bool may_be_old_state(const MinecraftState& state);

/// Such a state in the words of `data_versions::own`. A mod's stays as it is.
[[nodiscard]] MinecraftState from_old_state(const MinecraftState& old);

}  // namespace fieldstone::formats

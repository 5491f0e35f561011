#pragma once

// The parts of a state that old Minecraft kept in a block entity.

#include "formats/minecraft/nbt.h"
#include "voxel/imported/minecraft_state.h"

namespace fieldstone::formats {

/// A state from `numeric_state` with the colour of its bed or banner, the kind of its head, the plant in its pot, or
/// its note. A tag that is missing or of the wrong kind changes nothing.
[[nodiscard]] MinecraftState state_with_entity(MinecraftState state, const Nbt& entity);

/// Whether the state says all that the block's entity did, so that Minecraft 1.13 has no entity for it.
[[nodiscard]] bool has_lost_its_entity(const MinecraftState& state);

}  // namespace fieldstone::formats

#pragma once

// How the names of Minecraft's blocks differ between its versions, from 1.13 on. A file gives its version as a number,
// the *data version*.

#include "voxel/imported/minecraft_state.h"

namespace fieldstone::formats {

namespace data_versions {
inline constexpr std::int32_t numeric = 0;        ///< stands for any version whose blocks are numbers
inline constexpr std::int32_t flattening = 1451;  ///< from here on, blocks have names and states instead of numbers
inline constexpr std::int32_t v1_13 = 1519;
inline constexpr std::int32_t v1_13_2 = 1631;
inline constexpr std::int32_t v1_20_4 = 3700;

/// The version in whose words our own blocks are written.
inline constexpr std::int32_t own = v1_20_4;
}  // namespace data_versions

/// The first release that has a block's name; 1.13 for a name that is not known. Some programs state an older version
/// than their blocks need.
[[nodiscard]] std::int32_t first_version_with(const MinecraftState& state);

/// Whether a state has words that Minecraft gave up before `data_versions::own`.
[[nodiscard]] bool is_older_than_own(const MinecraftState& state);

/// A state of one version, in the words of a version that is no older.
[[nodiscard]] MinecraftState upgraded(MinecraftState state, std::int32_t from, std::int32_t to);

/// From 1.16 on, redstone wire that has nothing on either hand says that it runs straight on. So a lone dot, which
/// powered all four sides, becomes a cross.
void extend_wire(MinecraftState& wire);

}  // namespace fieldstone::formats

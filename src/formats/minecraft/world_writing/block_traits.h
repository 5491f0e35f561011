#pragma once

// What Minecraft makes of a block when it works out light and heightmaps, and what the block says of its biome.

#include <bitset>

#include "fieldstone/block.h"
#include "voxel/imported/minecraft_state.h"

namespace fieldstone::formats::world_writing {

/// The kinds of block whose highest one in each column is wanted. The first four are Minecraft's heightmaps.
namespace surface {
enum Kind : std::uint8_t {
    world_surface,
    motion_blocking,
    motion_blocking_no_leaves,
    ocean_floor,
    shaded,        ///< the open sky does not reach into the block
    shades_below,  ///< the open sky may reach into the block, as into a slab, and does not pass it
    cover,
    count,
};
}  // namespace surface

/// What the land looks like where a block is on top.
enum class Cover : std::uint8_t {
    none,
    plain,
    water,
    ice,
    snow,
    sand,
    terracotta,
    rock,
    harmful,  ///< no place to start a player
    oak,      ///< this and the rest are the crowns of trees
    birch,
    spruce,
    cherry,
    jungle,
    acacia,
    dark_oak,
};

inline constexpr std::size_t cover_count = 16;

struct BlockTraits {
    std::bitset<surface::count> surfaces;
    Cover cover = Cover::none;

    /// One of our blocks that stops light as this one does: a cube of the kind `lamp` or `glass`, or a shape. The
    /// `index` of such a cube is the level of the light that it gives.
    Block for_light;
};

/// `look` decides for names that are not known, such as those of mods.
[[nodiscard]] BlockTraits traits_of(const MinecraftState& state, Block look);

}  // namespace fieldstone::formats::world_writing

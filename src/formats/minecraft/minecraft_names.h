#pragma once

// Translation between the names of Minecraft's blocks and our materials.

#include <map>
#include <string>
#include <string_view>

#include "fieldstone/block.h"

namespace fieldstone::formats {

struct Match {
    Block block;
    bool is_good = true;  ///< the block is of the same material, though stairs and the like become whole blocks
};

/// Cubes by Minecraft's names, which have no namespace.
using MinecraftMaterials = std::map<std::string, Block>;

/// The cube for any name without its state, such as "minecraft:oak_stairs". Only the kinds of air give air. The
/// `preferred` materials come before those of minecraft_blocks.txt; without any, the result must never change.
[[nodiscard]] Match match_minecraft_name(std::string_view name, const MinecraftMaterials& preferred = {});

struct MinecraftName {
    std::string name;     ///< with its namespace and any state
    bool is_true = true;  ///< false if the name only stands in for the block
};

/// Every named material has a name of its own, which matches that block again. A colour gets the nearest plain block.
[[nodiscard]] MinecraftName minecraft_name_of(Block block);

}  // namespace fieldstone::formats

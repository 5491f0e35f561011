#pragma once

#include <filesystem>

#include "formats/minecraft/world_writing/world_column.h"

namespace fieldstone::formats::world_writing {

struct Level {
    std::string name;
    std::int32_t data_version = data_versions::own;  ///< the newest of its chunks'
    WorldHeights heights;
    BlockPos spawn;  ///< the cell of the player's feet
};

/// Writes `level.dat`, and a data pack if the heights are not the usual ones. Throws `Error` with the cause.
void write_level(const Level& level, const std::filesystem::path& folder);

/// The first release that opens a world of a data version, such as "1.20.4".
[[nodiscard]] std::string release_name_for(std::int32_t data_version);

}  // namespace fieldstone::formats::world_writing

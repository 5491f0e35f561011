#pragma once

#include <map>

#include "formats/minecraft/world_reading/region_file.h"

namespace fieldstone::formats::world_reading {

using RegionPaths = std::map<GridPlace, std::filesystem::path>;

/// The region files of a world's folder, of a dimension's, or of the folder that holds them; none for any other.
[[nodiscard]] RegionPaths region_paths_in(const std::filesystem::path& folder);

/// The place of a region file: where its chunks say that they are, or else where its name does, or else the origin.
/// Throws `Error` for a file of entities or the like, which has the same form.
[[nodiscard]] GridPlace place_of(const RegionFile& region);

/// Some regions of one dimension.
struct StoredWorld {
    std::map<GridPlace, RegionFile> regions;
    std::map<GridPlace, RegionFile> entity_regions;  ///< since Minecraft 1.17, entities have files of their own

    /// Adds a region, and the entities that belong to it if their file is found.
    void add(GridPlace place, RegionFile region);
};

/// The file that has a chunk; null if the chunk is not stored.
[[nodiscard]] const RegionFile* file_with(GridPlace chunk, const std::map<GridPlace, RegionFile>& regions);

}  // namespace fieldstone::formats::world_reading

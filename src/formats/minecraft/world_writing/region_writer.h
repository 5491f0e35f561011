#pragma once

#include <array>

#include <glm/vec2.hpp>

#include "base/files/output_file.h"

namespace fieldstone::formats::world_writing {

/// A region file holds this many of Minecraft's chunks a side.
inline constexpr int region_side = 32;

/// Writes one `r.X.Z.mca`. Every member throws `Error` with the cause.
class RegionWriter {
public:
    /// `region` is counted in regions, along x and z.
    RegionWriter(const std::filesystem::path& folder, glm::ivec2 region);

    /// `position` is counted in Minecraft's chunks. A chunk that is too large for the region gets a file of its own.
    void add(glm::ivec2 position, std::string_view nbt);

    void finish();

private:
    using Table = std::array<std::uint32_t, region_side * region_side>;

    std::filesystem::path folder_;
    OutputFile file_;
    Table locations_{};
    Table times_{};
};

}  // namespace fieldstone::formats::world_writing

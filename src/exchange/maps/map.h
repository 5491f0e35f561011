#pragma once

#include "exchange/maps/map_grid.h"

namespace fieldstone::exchange {

/// One map of a region, whose options have been checked.
struct MapJob {
    const Region& region;
    const std::filesystem::path& file;
    const MapOptions& options;
    const MapGrid& grid;
    Progress& progress;

    /// The heights of the box.
    [[nodiscard]] Extent heights() const { return {region.box.min.y, region.box.max.y + 1}; }

    /// The threads that survey strips. By default there is one to spare, since one is often waiting to encode.
    [[nodiscard]] int threads() const;
};

/// Throws `Error` unless the options suit each other and the file's extension.
void check_map(const std::filesystem::path& file, const MapOptions& options);

/// Throws the `Error` for a box that has nothing to show.
[[noreturn]] void refuse_empty_map();

void write_colour_map(const MapJob& job);

/// Returns the notes for the user.
[[nodiscard]] std::vector<std::string> write_heightmap(const MapJob& job);

}  // namespace fieldstone::exchange

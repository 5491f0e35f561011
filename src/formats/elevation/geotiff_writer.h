#pragma once

#include "formats/elevation/heightmap_writer.h"

namespace fieldstone::formats {

/// Writes one band of uncompressed floats on a flat grid in metres that is tied to no place on Earth. NaN is no-data.
[[nodiscard]] std::unique_ptr<HeightmapWriter> make_geotiff_writer(const HeightmapLayout& layout, OutputFile& file);

}  // namespace fieldstone::formats

#pragma once

#include "exchange/export.h"

namespace fieldstone::exchange {

struct MapOptions {
    static constexpr int longest_side = 32'768;  ///< in pixels
    static constexpr int usual_longest_side = 4096;
    static constexpr int tallest_box = 65'536;

    /// Blocks to a pixel. By default 1, or as many as keep the picture within `usual_longest_side`.
    std::optional<double> stride;

    /// Grey with 16 bits, without trees: 0 at the box's bottom face, and 65,535 at its top.
    bool is_heightmap = false;
    int threads = 0;
};

/// The blocks to a pixel that give the longer side of a box's map some pixels.
[[nodiscard]] double stride_for(const Box& box, int pixels);

/// Writes a PNG of a region from above, with -Z at the top. Throws `Error`, and then has written nothing.
Exported write_map(const Region& region, const std::filesystem::path& file, const MapOptions& options,
                   Progress& progress);

}  // namespace fieldstone::exchange

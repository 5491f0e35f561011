#pragma once

#include <vector>

#include "fieldstone/still.h"
#include "render/view.h"

namespace fieldstone::render {

/// A rectangle of a still that is refined by itself, and the view that is drawn for it.
struct StillTile {
    /// The pixels that a view has around its tile, for filters to read.
    static constexpr int margin = 18;

    glm::ivec2 origin{};  ///< from the picture's bottom left
    glm::ivec2 size{};

    Camera camera;
    Framing framing;
    glm::ivec2 view_size{};
};

/// Throws `Error` for a size or options that are outside their limits.
void require_valid_still(glm::ivec2 size, const StillOptions& options);

/// The whole of a picture that is no panorama.
[[nodiscard]] Framing still_framing(const Frame& frame, const StillOptions& options);

/// Cuts a picture into tiles whose views have about `side` pixels a side at most.
[[nodiscard]] std::vector<StillTile> cut_into_tiles(const Frame& frame, const StillOptions& options, int side);

}  // namespace fieldstone::render

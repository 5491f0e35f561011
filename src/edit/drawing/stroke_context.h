#pragma once

#include <functional>

#include "edit/operation.h"
#include "terrain/block_cache.h"

namespace fieldstone::edit {

/// What a stroke may read of its world. The authority and a preview each make one, and so draw the same blocks.
struct StrokeContext {
    std::shared_ptr<const EditSource> edits;
    std::function<Terrain()> terrain;

    /// Compiles a formula with the world's seed, parameters and terms. The result is stone where the formula holds.
    std::function<Terrain(std::string_view formula)> shape;

    std::function<Import()> clipboard;  ///< the player's; it throws `Error` if they have none
    int threads = 0;
};

}  // namespace fieldstone::edit

#pragma once

#include <functional>
#include <optional>

#include "fieldstone/block.h"

namespace fieldstone {

/// A change to a world's blocks. A site does not tell of a block that was built there already.
struct Edit {
    /// For a single block that was set, its cell. For a command such as a fill or an undo, whole chunks in which
    /// something has changed; one command can give many edits.
    Box box;

    std::optional<Block> block;  ///< the single block
};

using EditListener = std::function<void(const Edit&)>;

}  // namespace fieldstone

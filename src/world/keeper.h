#pragma once

#include <vector>

#include "fieldstone/edit.h"

namespace fieldstone::world {

/// Takes a `World`'s edits to where they last, and brings it those of others.
class Keeper {
public:
    virtual ~Keeper() = default;

    /// Shows the block at once, too.
    virtual void set_block(BlockPos position, Block block) = 0;

    /// Brings the world up to date, and returns the edits that have been made to last since the last call.
    [[nodiscard]] virtual std::vector<Edit> update() = 0;
};

}  // namespace fieldstone::world

#pragma once

#include <span>

#include "store/save.h"

namespace fieldstone::edit {

/// The step that sets one block.
struct BlockStep {
    store::StepId id = 0;
    store::Batch batch;        ///< its layer; the last step in a chunk has the chunk too
    bool has_changed = false;  ///< whether another block was built there before, or none
};

/// What `paint` would give for each of some single blocks in turn, if the batches are written together and in order.
/// It changes nothing, and returns no steps if a block that follows its neighbours is among them or in their chunks.
/// Throws `Error` if it meets damage.
[[nodiscard]] std::vector<BlockStep> block_steps(std::span<const PlacedBlock> blocks, const std::string& player,
                                                 store::Save& save);

}  // namespace fieldstone::edit

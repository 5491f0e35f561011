#pragma once

#include <optional>
#include <vector>

#include "fieldstone/error.h"
#include "voxel/edit_source.h"

namespace fieldstone::exchange {

/// The edits in and near a small box.
class NearbyEdits {
public:
    NearbyEdits() = default;

    /// Reads the edits of a box. Throws `Error` if any are damaged.
    NearbyEdits(const EditSource* source, const Box& box);

    [[nodiscard]] NearbyEdits within(const Box& box) const;
    [[nodiscard]] bool reach_heights(int low, int high) const;
    [[nodiscard]] bool empty() const { return chunks_.empty(); }

    /// The edit at a position; nothing where the block is as generated.
    [[nodiscard]] std::optional<Block> at(BlockPos position) const;

private:
    std::vector<EditedChunk> chunks_;
};

}  // namespace fieldstone::exchange

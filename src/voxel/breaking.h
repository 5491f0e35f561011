#pragma once

#include "fieldstone/block.h"

namespace fieldstone {

/// The block that replaces a broken block: the liquid in, beside or above it, if there is any, or else air.
[[nodiscard]] inline Block left_by_breaking(const BlockView& view, BlockPos position) {
    if (const Block broken = view.block_at(position).value_or(blocks::air); broken.is_shaped() && broken.has_water()) {
        return blocks::water;
    }
    for (const Face face : {Face::pos_y, Face::neg_x, Face::pos_x, Face::neg_z, Face::pos_z}) {
        if (view.block_at(position + normal_of(face)).value_or(blocks::air).has_water()) {
            return blocks::water;
        }
    }
    return blocks::air;
}

}  // namespace fieldstone

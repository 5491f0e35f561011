#pragma once

#include "voxel/shapes/shape_table.h"
#include "voxel/shapes/shaped_blocks.h"

namespace fieldstone::testing {

/// A material in every state of every shape of the engine.
[[nodiscard]] inline std::vector<Block> every_state_of(Block material) {
    std::vector<Block> blocks;
    for (const shapes::Shape* const shape : shapes::offered_shapes()) {
        for (int state = 0; state < shape->state_count() && !is_custom(*shape); ++state) {
            blocks.push_back(shaped(material, *shape, state));
        }
    }
    return blocks;
}

}  // namespace fieldstone::testing

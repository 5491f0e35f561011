#pragma once

// A shaped block's index is the number of its material, shape and state in a table, which grows as they are first met.

#include "voxel/shapes/shape.h"

namespace fieldstone::shapes {

/// The most different shaped blocks in one process.
inline constexpr std::uint32_t most_shaped_blocks = 1 << 20;

struct ShapedBlock {
    Block material;
    State state = 0;
    const Shape* shape = nullptr;
    const Geometry* geometry = nullptr;
};

/// Throws `Error` for a material that cannot take a shape, such as water or a plant, and when the table is full.
[[nodiscard]] Block shaped(Block material, const Shape& shape, State state = 0, bool has_water = false);

/// Whether a value of the kind `shaped` is in the table.
[[nodiscard]] bool is_known(Block block);

/// What a shaped block is made of. It takes no lock.
[[nodiscard]] const ShapedBlock& parts_of(Block block);

/// Null for a block that is not shaped.
[[nodiscard]] inline const Shape* shape_of(Block block) {
    return block.is_shaped() ? parts_of(block).shape : nullptr;
}

/// Whether a block fills a side of its cell, with a material that hides what is behind it.
[[nodiscard]] inline bool closes(Block block, Face side) {
    return block.is_shaped() ? parts_of(block).material.is_opaque() && parts_of(block).geometry->is_closed(side)
                             : block.is_opaque();
}

/// The lamp whose light a block gives, or air.
[[nodiscard]] Block lamp_in(Block block);

/// The cube that stands for a block where shapes cannot be shown: its material, or for a thin shape its air or water.
[[nodiscard]] Block cube_for(Block block);

/// The block in another of the eight ways.
[[nodiscard]] Block changed(Block block, Symmetry symmetry);

}  // namespace fieldstone::shapes

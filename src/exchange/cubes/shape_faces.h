#pragma once

// Which faces a mesh for viewing has, and the faces of shaped blocks in it.

#include "exchange/cubes/block_faces.h"

namespace fieldstone::exchange {

/// An order of the materials of cubes: air and plants, water, glass, foliage, and the opaque ones.
[[nodiscard]] bool is_denser(Block cube, Block other);

/// Whether a cube shows a face to another. Of two that meet at most one does, so that no two faces lie in each other.
[[nodiscard]] inline bool shows_face(Block cube, Block neighbour) {
    return !neighbour.is_opaque() && neighbour != cube && is_denser(cube, neighbour);
}

/// The cube that fills a cell: the block itself, or the water or air around a shape.
[[nodiscard]] inline Block filling_of(Block block) {
    return !block.is_shaped() ? block : block.has_water() ? blocks::water : blocks::air;
}

enum class Cover : std::uint8_t { none, part, whole };

/// How much of a side of its cell a block's shape hides of a cube that lies against that side.
[[nodiscard]] Cover cover_of(Block block, Face side, Block cube);

/// Adds the faces of the shaped block in a cell, but for those that its neighbours hide. A mesh for
/// simplifying gets the `thin_shape_bit`.
void add_shape_faces(SectionMesh& section, const PaddedBlocks& blocks, glm::ivec3 cell, bool is_for_simplifying);

}  // namespace fieldstone::exchange

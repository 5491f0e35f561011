#pragma once

// The two ways in which a chunk's blocks become triangles.

#include "exchange/surface.h"

namespace fieldstone::exchange {

/// A chunk's blocks and one layer of those around it. What lies outside the box is air.
struct PaddedBlocks {
    static constexpr int side = chunk_size + 2;
    static constexpr glm::ivec3 strides{1, (side * side), side};

    std::vector<Block> blocks = std::vector<Block>(side * side * side);
    glm::ivec3 origin{};  ///< of the chunk, from the box's lowest corner

    /// For coordinates from -1 to 32.
    [[nodiscard]] static constexpr int index_of(glm::ivec3 cell) {
        return (cell.x + 1) * strides.x + (cell.y + 1) * strides.y + (cell.z + 1) * strides.z;
    }

    [[nodiscard]] Block at(glm::ivec3 cell) const { return blocks[index_of(cell)]; }

    /// Calls `visit(cell, block)` for the chunk's own blocks that are not air.
    template <typename Visit>
    void for_each_block(Visit visit) const {
        for_each_position(box_of({}), [&](BlockPos p) {
            if (const Block block = at({p.x, p.y, p.z}); block != blocks::air) {
                visit(glm::ivec3(p.x, p.y, p.z), block);
            }
        });
    }
};

/// The faces that can be seen, merged into rectangles, and plants as crossed quads.
[[nodiscard]] Piece visible_faces(const PaddedBlocks& blocks);

/// The skin of the solid blocks, as part of a closed manifold. Where that would touch itself, each side moves away by
/// `gap`.
[[nodiscard]] Piece manifold_faces(const PaddedBlocks& blocks, float gap);

}  // namespace fieldstone::exchange

#pragma once

// The ways in which a chunk's blocks become triangles.

#include "exchange/surface/surface.h"
#include "texture/face_textures.h"

namespace fieldstone::exchange {

/// A chunk's blocks and one layer of the blocks around it. Cells outside the box are air.
struct PaddedBlocks {
    static constexpr int side = chunk_size + 2;
    static constexpr glm::ivec3 strides{1, (side * side), side};

    std::vector<Block> blocks = std::vector<Block>(side * side * side);
    glm::ivec3 origin{};  ///< the chunk's lowest corner, from the box's lowest corner

    /// The index in `blocks` of a cell with coordinates from -1 to 32.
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

/// The faces that can be seen, merged into rectangles, plants as crossed quads, and shapes. The colour of a vertex is
/// the `index` of its block.
[[nodiscard]] SectionMesh visible_faces(const PaddedBlocks& blocks);

/// In a mesh that is to be simplified, this bit of a vertex's colour says that its face is under water.
inline constexpr std::uint32_t under_water_bit = 1 << 24;

/// This one says that its face is of a thin shape, such as a fence or a torch, which leaves no hole when it goes.
inline constexpr std::uint32_t thin_shape_bit = 1 << 25;

/// The same faces for simplifying: each face of a cube is a square of its own, so cubes make no T-junctions. On the
/// border of the chunk, `joined_along_border` moves corners, which leaves triangles that have a point twice.
[[nodiscard]] SectionMesh unmerged_faces(const PaddedBlocks& blocks);

/// A surface of those faces. The job must outlive it.
[[nodiscard]] std::unique_ptr<Surface> make_unmerged_block_surface(const ExportJob& job);

/// How the texture lies on a face of a cube. On the sides of a turned cube, its top is towards the cube's.
[[nodiscard]] texture::TextureAxes texture_axes_on(Block cube, Face face);

/// The surface of the solid blocks, as part of a closed manifold. Where it would touch itself, each side moves away by
/// `gap`. Each shaped block is a shell of its own.
[[nodiscard]] SectionMesh manifold_faces(const PaddedBlocks& blocks, float gap);

}  // namespace fieldstone::exchange

#pragma once

#include <vector>

#include "light/chunk_light.h"
#include "mesh/quad.h"
#include "voxel/chunk.h"

namespace fieldstone::testing {

/// A chunk and one block around it, as a plain array.
class PaddedBlocks {
public:
    explicit PaddedBlocks(const Neighbourhood& chunks);

    /// How far apart two blocks are in the array.
    [[nodiscard]] static constexpr int offset(glm::ivec3 step) { return (step.y * size + step.z) * size + step.x; }

    /// From -1 to 32 on each axis.
    [[nodiscard]] const Block* at(BlockPos p) const { return &blocks_[offset({p.x + 1, p.y + 1, p.z + 1})]; }

private:
    static constexpr int size = chunk_size + 2;
    std::vector<Block> blocks_;
};

/// The oracle and the baseline for the mesher: one quad for each visible face, found by looking at every block.
/// With no light, all is under the open sky.
void mesh_plainly(const PaddedBlocks& blocks, std::vector<mesh::Quad>& quads, const light::ChunkLight* light = nullptr);

/// The oracle for the shaped blocks: their solid quads or those of glass, cell by cell and face by face.
[[nodiscard]] std::vector<mesh::Quad> mesh_shapes_plainly(const PaddedBlocks& blocks, const light::ChunkLight& light,
                                                          bool of_glass);

/// The 27 chunks around a position, from `chunk_at(position)`.
template <typename ChunkAt>
[[nodiscard]] Neighbourhood neighbourhood_of(ChunkPos centre, ChunkAt chunk_at) {
    Neighbourhood chunks;
    for_each_neighbour_offset([&](glm::ivec3 offset) { chunks.at(offset) = chunk_at(centre + offset); });
    return chunks;
}

}  // namespace fieldstone::testing

#include "support/plain_mesher.h"

namespace fieldstone::testing {
namespace {

mesh::Occlusion occlusion_of(const PaddedBlocks& blocks, glm::ivec3 front, Face face) {
    mesh::Occlusion occlusion = 0;
    for (int corner = 0; corner < 4; ++corner) {
        const glm::ivec3 u = mesh::u_of(face) * (corner % 2 == 0 ? -1 : 1);
        const glm::ivec3 v = mesh::v_of(face) * (corner / 2 == 0 ? -1 : 1);
        occlusion |= mesh::corner_darkness(blocks.at(front + u).is_opaque(), blocks.at(front + v).is_opaque(),
                                           blocks.at(front + u + v).is_opaque())
                     << 2 * corner;
    }
    return occlusion;
}

}  // namespace

PaddedBlocks::PaddedBlocks(const Neighbourhood& chunks) {
    for_each_position({{-1, -1, -1}, {chunk_size, chunk_size, chunk_size}}, [&](BlockPos p) {
        blocks_.push_back(chunks.chunk(glm::ivec3(p.x, p.y, p.z) >> chunk_shift).at(local_of(p)));
    });
}

void mesh_plainly(const PaddedBlocks& blocks, std::vector<mesh::Quad>& quads) {
    quads.clear();
    for_each_position({{0, 0, 0}, {chunk_size - 1, chunk_size - 1, chunk_size - 1}}, [&](BlockPos p) {
        const Block block = blocks.at({p.x, p.y, p.z});
        if (block == blocks::air) {
            return;
        }
        for (const Face face : all_faces) {
            const glm::ivec3 front = glm::ivec3(p.x, p.y, p.z) + normal_of(face);
            if (block.is_opaque() ? !blocks.at(front).is_opaque() : blocks.at(front) == blocks::air) {
                quads.emplace_back(local_of(p), 1, 1, face, block,
                                   block.is_opaque() ? occlusion_of(blocks, front, face) : 0);
            }
        }
    });
}

}  // namespace fieldstone::testing

#include "support/plain_mesher.h"

#include <algorithm>

namespace fieldstone::testing {
namespace {

mesh::Occlusion occlusion_of(const Block* front, Face face) {
    mesh::Occlusion occlusion = 0;
    for (int corner = 0; corner < 4; ++corner) {
        const int u = PaddedBlocks::offset(mesh::u_of(face)) * (corner % 2 == 0 ? -1 : 1);
        const int v = PaddedBlocks::offset(mesh::v_of(face)) * (corner / 2 == 0 ? -1 : 1);
        occlusion |= mesh::corner_darkness(front[u].is_opaque(), front[v].is_opaque(), front[u + v].is_opaque())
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
    std::array<int, all_faces.size()> to_front{};
    std::ranges::transform(all_faces, to_front.begin(),
                           [](Face face) { return PaddedBlocks::offset(normal_of(face)); });
    quads.clear();
    for_each_position({{0, 0, 0}, {chunk_size - 1, chunk_size - 1, chunk_size - 1}}, [&](BlockPos p) {
        const Block* const block = blocks.at(p);
        if (*block == blocks::air) {
            return;
        }
        for (const Face face : all_faces) {
            const Block* const front = block + to_front[index_of(face)];
            if (block->is_opaque() ? !front->is_opaque() : *front == blocks::air) {
                quads.emplace_back(local_of(p), 1, 1, face, *block, block->is_opaque() ? occlusion_of(front, face) : 0);
            }
        }
    });
}

}  // namespace fieldstone::testing

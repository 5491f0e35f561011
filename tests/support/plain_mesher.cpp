#include "support/plain_mesher.h"

#include <algorithm>

namespace fieldstone::testing {
namespace {

mesh::Occlusion occlusion_of(const Block* front, Face face) {
    mesh::Occlusion occlusion = 0;
    for (int corner = 0; corner < 4; ++corner) {
        const int u = PaddedBlocks::offset(mesh::u_of(face)) * (corner % 2 == 0 ? -1 : 1);
        const int v = PaddedBlocks::offset(mesh::v_of(face)) * (corner / 2 == 0 ? -1 : 1);
        occlusion |= mesh::corner_darkness(front[u].is_dense(), front[v].is_dense(), front[u + v].is_dense())
                     << 2 * corner;
    }
    return front->is_dense() ? mesh::behind_foliage : occlusion;
}

mesh::CornerLights lights_of(const light::ChunkLight& light, BlockPos cell, const Block* front,
                             std::optional<Face> face) {
    mesh::CornerLights lights = 0;
    for (int corner = 0; corner < 4; ++corner) {
        const glm::ivec3 u = face ? mesh::u_of(*face) * (corner % 2 == 0 ? -1 : 1) : glm::ivec3(0);
        const glm::ivec3 v = face ? mesh::v_of(*face) * (corner / 2 == 0 ? -1 : 1) : glm::ivec3(0);
        const bool is_closed = front[PaddedBlocks::offset(u)].is_opaque() && front[PaddedBlocks::offset(v)].is_opaque();
        for (int channel = 0; channel < light::channel_count; ++channel) {
            int level = 0;
            for (const BlockPos p : {cell, cell + u, cell + v, is_closed ? cell : cell + u + v}) {
                level = std::max(level, light.level(channel, {p.x, p.y, p.z}));
            }
            // Coloured glass can leave a cell without a colour beside a bright one, and its faces then have none.
            const bool is_dark = level < 3 || light.level(channel, {cell.x, cell.y, cell.z}) == 0;
            lights |= mesh::corner_light(corner, channel, is_dark ? 0 : level);
        }
    }
    return lights;
}

bool shows_face(Block block, Block front) {
    if (block.is_opaque()) {
        return !front.is_opaque();
    }
    return !front.is_dense() && front.kind() != block.kind();
}

}  // namespace

PaddedBlocks::PaddedBlocks(const Neighbourhood& chunks) {
    for_each_position({{-1, -1, -1}, {chunk_size, chunk_size, chunk_size}}, [&](BlockPos p) {
        blocks_.push_back(chunks.chunk(glm::ivec3(p.x, p.y, p.z) >> chunk_shift).at(local_of(p)));
    });
}

void mesh_plainly(const PaddedBlocks& blocks, std::vector<mesh::Quad>& quads, const light::ChunkLight* light) {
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
            if (block->is_plant() && (face == Face::pos_x || face == Face::pos_z)) {
                quads.emplace_back(local_of(p), 1, 1, face, *block, 0,
                                   light ? lights_of(*light, p, block, {}) : mesh::full_sky_light);
            } else if (!block->is_plant() && shows_face(*block, *front)) {
                quads.emplace_back(local_of(p), 1, 1, face, *block, block->is_dense() ? occlusion_of(front, face) : 0,
                                   light ? lights_of(*light, p + normal_of(face), front, face) : mesh::full_sky_light);
                quads.back().set_wet(face == Face::pos_y && block->is_opaque() && front->is_liquid());
            }
        }
    });
}

}  // namespace fieldstone::testing

#include "support/plain_mesher.h"

#include <algorithm>

#include "voxel/shapes/shaped_blocks.h"

namespace fieldstone::testing {
namespace {

/// The darkness of a corner from the three blocks that touch it in front of the face. Two sides close it off.
constexpr mesh::Occlusion corner_darkness(bool side_u, bool side_v, bool diagonal) {
    return side_u && side_v ? 3 : (side_u ? 1 : 0) + (side_v ? 1 : 0) + (diagonal ? 1 : 0);
}

inline mesh::Occlusion occlusion_of(const Block* front, Face face) {
    mesh::Occlusion occlusion = 0;
    for (int corner = 0; corner < 4; ++corner) {
        const int u = PaddedBlocks::offset(mesh::u_of(face)) * (corner % 2 == 0 ? -1 : 1);
        const int v = PaddedBlocks::offset(mesh::v_of(face)) * (corner / 2 == 0 ? -1 : 1);
        occlusion |= corner_darkness(front[u].is_dense(), front[v].is_dense(), front[u + v].is_dense()) << 2 * corner;
    }
    return occlusion;
}

mesh::Occlusion occlusion_of_cube(Block block, const Block* front, Face face) {
    if (!block.is_dense()) {
        return 0;
    }
    return front->is_dense() ? mesh::behind_foliage : occlusion_of(front, face);
}

/// The light in a cell `beside` another, or 0 if the way there leads through a side that the other's block closes.
int level_seen_from(const light::ChunkLight& light, int channel, BlockPos cell, Block block, BlockPos beside) {
    const glm::ivec3 step(beside.x - cell.x, beside.y - cell.y, beside.z - cell.z);
    const auto is_in_the_way = [&](Face side) {
        return step[axis_of(side)] == normal_of(side)[axis_of(side)] && shapes::closes(block, side);
    };
    const bool is_walled_off = block.is_shaped() && std::ranges::any_of(all_faces, is_in_the_way);
    return is_walled_off ? 0 : light.level(channel, {beside.x, beside.y, beside.z});
}

/// No light comes from beyond a side that `walls` closes, which is air or the block in `cell`.
mesh::CornerLights lights_of(const light::ChunkLight& light, BlockPos cell, const Block* front,
                             std::optional<Face> face, Block walls = blocks::air) {
    mesh::CornerLights lights = 0;
    for (int corner = 0; corner < 4; ++corner) {
        const glm::ivec3 u = face ? mesh::u_of(*face) * (corner % 2 == 0 ? -1 : 1) : glm::ivec3(0);
        const glm::ivec3 v = face ? mesh::v_of(*face) * (corner / 2 == 0 ? -1 : 1) : glm::ivec3(0);
        const bool is_closed = front[PaddedBlocks::offset(u)].is_opaque() && front[PaddedBlocks::offset(v)].is_opaque();
        for (int channel = 0; channel < light::channel_count; ++channel) {
            int level = 0;
            for (const BlockPos p : {cell, cell + u, cell + v, is_closed ? cell : cell + u + v}) {
                level = std::max(level, level_seen_from(light, channel, cell, walls, p));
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

bool is_hidden(const shapes::ShapeFace& face, Block block, Block beside) {
    const auto is_glass = [](Block one) { return one.material().kind() == Block::Kind::glass; };
    const bool may_hide =
        beside.material().is_opaque() || (is_glass(beside) && is_glass(block) && face.material == blocks::air);
    const bool is_covered =
        !beside.is_shaped() ||
        (face.touched & ~shapes::parts_of(beside).geometry->covered[index_of(opposite(face.side))]).none();
    return face.is_on_side && may_hide && is_covered;
}

/// A face within a cell has the cell's light, and also that from beyond its side if that is open.
mesh::CornerLights lights_within(const light::ChunkLight& light, BlockPos cell, const Block* block, Face side) {
    const Block* const front = block + PaddedBlocks::offset(normal_of(side));
    const mesh::CornerLights own = lights_of(light, cell, block, side, *block);
    if (own == mesh::full_sky_light || shapes::closes(*block, side) || shapes::closes(*front, opposite(side))) {
        return own;
    }
    const mesh::CornerLights beyond = lights_of(light, cell + normal_of(side), front, side);
    mesh::CornerLights lights = 0;
    for (int shift = 0; shift < 64; shift += 4) {
        lights |= std::max(own >> shift & 15U, beyond >> shift & 15U) << shift;
    }
    return lights;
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
                quads.emplace_back(local_of(p), 1, 1, face, *block, occlusion_of_cube(*block, front, face),
                                   light ? lights_of(*light, p + normal_of(face), front, face) : mesh::full_sky_light);
                quads.back().set_wet(face == Face::pos_y && block->is_opaque() && front->is_liquid());
            }
        }
    });
}

std::vector<mesh::Quad> mesh_shapes_plainly(const PaddedBlocks& blocks, const light::ChunkLight& light, bool of_glass) {
    std::vector<mesh::Quad> quads;
    for_each_position({{0, 0, 0}, {chunk_size - 1, chunk_size - 1, chunk_size - 1}}, [&](BlockPos p) {
        const Block* const block = blocks.at(p);
        if (!block->is_shaped()) {
            return;
        }
        for (const shapes::ShapeFace& face : shapes::parts_of(*block).geometry->faces) {
            const Block* const front = block + PaddedBlocks::offset(normal_of(face.side));
            const Block material = face.material == blocks::air ? block->material() : face.material;
            if ((material.kind() == Block::Kind::glass) != of_glass || is_hidden(face, *block, *front)) {
                continue;
            }
            const mesh::Occlusion occlusion = occlusion_of(face.is_on_side ? front : block, face.side);
            const mesh::CornerLights lights = face.is_on_side
                                                  ? lights_of(light, p + normal_of(face.side), front, face.side)
                                                  : lights_within(light, p, block, face.side);
            quads.push_back(mesh::Quad::of_shape(face.number, material, block->has_water()) |
                            mesh::Quad(local_of(p), 1, 1, Face{}, blocks::air, occlusion, lights));
        }
    });
    return quads;
}

}  // namespace fieldstone::testing

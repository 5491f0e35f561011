#include "mesh/shape_mesher.h"

#include "mesh/corner_light.h"

namespace fieldstone::mesh {
namespace {

/// The brighter of two lights, for each corner and channel.
CornerLights brighter(CornerLights a, CornerLights b) {
    constexpr CornerLights low_halves = 0x0f0f'0f0f'0f0f'0f0fU;
    constexpr CornerLights carries = 0x1010'1010'1010'1010U;
    const auto larger_bytes = [](CornerLights p, CornerLights q) {
        const CornerLights takes_p = ((((p | carries) - q) & carries) >> 4) * 15;
        return (p & takes_p) | (q & ~takes_p);
    };
    return larger_bytes(a & low_halves, b & low_halves) | larger_bytes(a >> 4 & low_halves, b >> 4 & low_halves) << 4;
}

Block block_beside(const Neighbourhood& chunks, LocalPos cell, Face side) {
    const BlockPos at = BlockPos{cell.x, cell.y, cell.z} + normal_of(side);
    return chunks.chunk(chunk_of(at) - ChunkPos()).at(local_of(at));
}

/// What a neighbour that is not an opaque cube covers of the side between them; null if it hides nothing.
const shapes::SideMask* cover_by(Block beside, Face side, bool is_glass) {
    static const shapes::SideMask whole = ~shapes::SideMask();
    if (!beside.is_shaped()) {
        return is_glass && beside.kind() == Block::Kind::glass ? &whole : nullptr;
    }
    const shapes::ShapedBlock& parts = shapes::parts_of(beside);
    const bool hides = parts.material.is_opaque() || (is_glass && parts.material.kind() == Block::Kind::glass);
    return hides ? &parts.geometry->covered[index_of(opposite(side))] : nullptr;
}

}  // namespace

void ShapeMesher::build(const Inputs& inputs) {
    std::ranges::for_each(quads_, &std::vector<Quad>::clear);
    closed_.assign(all_faces.size(), {});
    inputs.chunks.centre().for_each_shaped([&](LocalPos at, Block block) {
        const Cell cell{at, shapes::parts_of(block), block.has_water()};
        for_each_side([&]<Face Side>() { add_side<Side>(inputs, cell); });
    });
}

template <Face Side>
void ShapeMesher::add_side(const Inputs& inputs, const Cell& cell) {
    const shapes::Geometry& geometry = *cell.parts.geometry;
    const Block own = cell.parts.material;
    const auto add = [&](const shapes::ShapeFace& face, Shading shading) {
        const Block material = face.material == blocks::air ? own : face.material;
        quads_[material.kind() == Block::Kind::glass ? 1 : 0].push_back(
            Quad::of_shape(cell.at, face.number, material, shading.occlusion, shading.lights, cell.is_wet));
    };
    const bool is_closed = geometry.is_closed(Side) && own.is_opaque();
    if (is_closed) {
        close<Side>(cell.at);
    }
    const std::span outer = geometry.faces_on(Side);
    const std::span inner = geometry.faces_towards(Side);
    const bool is_blocked = (inputs.opaque.row(cell.at.y, cell.at.z, normal_of(Side)) >> cell.at.x & 1U) != 0;
    const bool is_glass = own.kind() == Block::Kind::glass;
    if (!is_blocked && !outer.empty()) {
        const shapes::SideMask* const cover = cover_by(block_beside(inputs.chunks, cell.at, Side), Side, is_glass);
        std::optional<Shading> shading;
        for (const shapes::ShapeFace& face : outer) {
            if (cover == nullptr || (face.touched & ~*cover).any() || (is_glass && face.material != blocks::air)) {
                add(face, shading ? *shading : shading.emplace(shading_of<Side, 1>(inputs, cell.at)));
            }
        }
    }
    if (!inner.empty()) {
        // The cell's own light has lost a level on its way in, so an open side takes that from beyond too.
        Shading shading = shading_of<Side, 0>(inputs, cell.at, own.is_opaque() ? geometry.closed_sides : 0);
        if (!is_blocked && !is_closed && !inputs.light.is_plain() && shading.lights != full_sky_light &&
            !shapes::closes(block_beside(inputs.chunks, cell.at, Side), opposite(Side))) {
            shading.lights = brighter(shading.lights, shading_of<Side, 1>(inputs, cell.at).lights);
        }
        std::ranges::for_each(inner, [&](const shapes::ShapeFace& face) { add(face, shading); });
    }
}

template <Face Side>
void ShapeMesher::close(LocalPos cell) {
    closed_[index_of(Side)][row_index(cell.y, cell.z)] |= row_bits[cell.x];
    constexpr glm::ivec3 step = normal_of(Side);
    const glm::ivec3 beyond(cell.x + step.x, cell.y + step.y, cell.z + step.z);
    if (beyond[axis_of(Side)] >= 0 && beyond[axis_of(Side)] < chunk_size) {
        closed_[index_of(opposite(Side))][row_index(beyond.y, beyond.z)] |= row_bits[beyond.x];
    }
}

template <Face Side, int Depth>
ShapeMesher::Shading ShapeMesher::shading_of(const Inputs& inputs, LocalPos cell, unsigned closed_sides) {
    const light::ChunkLight& light = inputs.light;
    const Occlusion occlusion = occlusion_around<Side, Depth>(inputs.dense, cell);
    constexpr glm::ivec3 step = in_front(Side, 0, 0, Depth);
    if (!light.is_plain() && (light.partly_lit(cell.y, cell.z, step) >> cell.x & 1U) != 0) {
        return {occlusion, smooth_light<Side, Depth>(light, inputs.opaque, cell, closed_sides)};
    }
    const int sky = light.level(light::sky_channel, {cell.x + step.x, cell.y + step.y, cell.z + step.z});
    return {occlusion, sky == 0 ? 0 : full_sky_light};
}

}  // namespace fieldstone::mesh

#include "exchange/cubes/shape_faces.h"

#include <glm/geometric.hpp>

#include "texture/face_textures.h"
#include "voxel/shapes/shaped_blocks.h"

namespace fieldstone::exchange {
namespace {

int density_of(Block block) {
    switch (block.kind()) {
        case Block::Kind::foliage: return 3;
        case Block::Kind::glass: return 2;
        case Block::Kind::liquid: return 1;
        default: return block.is_opaque() ? 4 : 0;
    }
}

Block material_of(const shapes::ShapeFace& face, Block block) {
    return face.material == blocks::air ? block.material() : face.material;
}

/// The squares of a side of its cell in which a shaped block hides a face of some material.
shapes::SideMask squares_hidden_by(Block block, Face side, Block material) {
    const shapes::Geometry& geometry = *shapes::parts_of(block).geometry;
    shapes::SideMask hidden = geometry.covered[index_of(side)];
    for (const shapes::ShapeFace& face : geometry.faces) {
        if (face.is_on_side && face.side == side && shows_face(material, material_of(face, block))) {
            hidden &= ~face.touched;
        }
    }
    return hidden;
}

bool is_hidden_behind(Block neighbour, const shapes::ShapeFace& face, Block material) {
    if (!neighbour.is_shaped()) {
        return !shows_face(material, neighbour);
    }
    return (face.touched & ~squares_hidden_by(neighbour, opposite(face.side), material)).none();
}

bool is_thin_shape(Block block) {
    const shapes::Geometry& geometry = *shapes::parts_of(block).geometry;
    return !shapes::cube_for(block).is_solid() &&
           std::ranges::none_of(all_faces, [&](Face side) { return geometry.is_closed(side); });
}

/// The face shows the part of its texture that a cube would show behind it.
void add_shape_face(SectionMesh& section, glm::ivec3 cell, const shapes::ShapeFace& face, Block material,
                    std::uint32_t mark) {
    const glm::vec3 normal = glm::normalize(glm::vec3(shapes::area_vector(face.corners)));
    const auto& [right, up] = texture::texture_axes[index_of(face.side)];
    std::array<MeshVertex, 4> vertices;
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        const glm::vec3 inside = glm::vec3(face.corners[i]) / float{shapes::sixteenths};
        const glm::vec2 uv(0.5f + glm::dot(inside - 0.5f, right), 0.5f - glm::dot(inside - 0.5f, up));
        vertices[i] = {glm::vec3(cell) + inside, normal, uv, material.index() | mark};
    }
    const bool is_triangle = face.corners[2] == face.corners[3];
    section.patches[Material::of(material, face.side)].add_polygon(std::span(vertices).first(is_triangle ? 3 : 4));
}

}  // namespace

bool is_denser(Block cube, Block other) {
    const int difference = density_of(cube) - density_of(other);
    return difference == 0 ? other.material() < cube.material() : difference > 0;
}

Cover cover_of(Block block, Face side, Block cube) {
    if (!block.is_shaped()) {
        return Cover::none;
    }
    if (squares_hidden_by(block, side, cube).all()) {
        return Cover::whole;
    }
    return shapes::parts_of(block).geometry->covered[index_of(side)].any() ? Cover::part : Cover::none;
}

void add_shape_faces(SectionMesh& section, const PaddedBlocks& blocks, glm::ivec3 cell, bool is_for_simplifying) {
    const Block block = blocks.at(cell);
    const std::uint32_t mark = is_for_simplifying && is_thin_shape(block) ? thin_shape_bit : 0;
    section.approximations.has_shells |= is_for_simplifying && mark == 0;
    for (const shapes::ShapeFace& face : shapes::parts_of(block).geometry->faces) {
        const Block material = material_of(face, block);
        if (!face.is_on_side || !is_hidden_behind(blocks.at(cell + normal_of(face.side)), face, material)) {
            add_shape_face(section, blocks.origin + cell, face, material, mark);
        }
    }
}

}  // namespace fieldstone::exchange

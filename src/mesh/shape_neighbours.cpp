#include "mesh/shape_neighbours.h"

#include <algorithm>

namespace fieldstone::mesh {

FaceSet ShapeNeighbours::work_out(const ShapePiece& piece, Face side, Block neighbour) {
    const shapes::ShapedBlock& own = shapes::parts_of(piece.block);
    const Block other = neighbour.material();
    const bool is_all_glass = own.material.kind() == Block::Kind::glass && other.kind() == Block::Kind::glass;
    const shapes::SideMask covered = neighbour.is_shaped()
                                         ? shapes::parts_of(neighbour).geometry->covered[index_of(opposite(side))]
                                         : shapes::SideMask().set();
    FaceSet effect = shapes::closes(piece.block, side) || shapes::closes(neighbour, opposite(side)) ? 0 : is_open;
    const auto faces = std::span(own.geometry->faces).subspan(piece.number * ShapePiece::most_faces);
    for (std::size_t i = 0; i < std::min<std::size_t>(faces.size(), ShapePiece::most_faces); ++i) {
        const shapes::ShapeFace& face = faces[i];
        const bool may_hide = other.is_opaque() || (is_all_glass && face.material == blocks::air);
        if (may_hide && face.is_on_side && face.side == side && (face.touched & ~covered).none()) {
            effect |= FaceSet{1} << i;
        }
    }
    return effect;
}

}  // namespace fieldstone::mesh

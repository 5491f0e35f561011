#include "mesh/shape_mesher.h"

#include <algorithm>

#include "base/wide_vectors.h"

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

[[gnu::noinline]] Block block_beyond_chunk(const Neighbourhood& chunks, CellIndex index, Face side) {
    const LocalPos cell = position_of(index);
    return chunks.chunk(normal_of(side)).at(local_of(BlockPos{cell.x, cell.y, cell.z} + normal_of(side)));
}

template <Face Side>
Block block_beside(const ShapeMesher::Inputs& inputs, const Block* palette, CellIndex index, Cell cell) {
    constexpr glm::ivec3 step = normal_of(Side);
    // At the chunk's border, the bits of the coordinate along the axis are all set or all clear.
    constexpr CellIndex along = (chunk_size - 1) * (step.x != 0 ? 1 : step.y != 0 ? chunk_area : chunk_size);
    if (((is_positive(Side) ? ~index : index) & along) == 0) [[unlikely]] {
        return block_beyond_chunk(inputs.chunks, index, Side);
    }
    return palette[step.x != 0 ? inputs.blocks.index_at(Cell::at(index + step.x))
                               : inputs.blocks.index_at(cell, row_index(step.y, step.z))];
}

}  // namespace

void ShapeMesher::set_chunk(const Chunk& chunk, BlockBands& blocks) {
    entries_.clear();
    pieces_.clear();
    faces_.clear();
    for (const Block block : chunk.palette()) {
        entries_.push_back(block.is_shaped() ? add_entry(block) : Entry());
    }
    for (const int row : bands_.rows()) {
        std::ranges::for_each(walls_, [&](BandMask& walls) { walls.set(row, {}); });
    }
    chunk.select([](Block block) { return block.is_shaped(); }, is_shaped_);
    with_wide_vectors([&] { bands_.find([&](int row) { return Band::load(&is_shaped_[row]); }); });
    blocks.prepare_all();  // for the neighbours too
    with_wide_vectors([&] {
        for (const int row : bands_.rows()) {
            find_walls(row, blocks);
        }
    });
}

ShapeMesher::Entry ShapeMesher::add_entry(Block block) {
    const shapes::ShapedBlock& parts = shapes::parts_of(block);
    const auto first_piece = static_cast<std::uint32_t>(pieces_.size());
    std::uint32_t count = 0;
    for (const shapes::ShapeFace& face : parts.geometry->faces) {
        if (count % ShapePiece::most_faces == 0) {
            pieces_.push_back({.shape = {block, count / ShapePiece::most_faces}, .first_face = faces_.size()});
        }
        const Block material = face.material == blocks::air ? parts.material : face.material;
        const bool is_glass = material.kind() == Block::Kind::glass;
        (is_glass ? pieces_.back().glass : pieces_.back().solid) |= FaceSet{1} << count % ShapePiece::most_faces;
        ++count;
        faces_.push_back({Quad::of_shape(face.number, material, block.has_water()),
                          FaceShading::row_of_shapes(face.side, !face.is_on_side), face.side, !face.is_on_side});
    }
    return {first_piece, static_cast<std::uint32_t>(pieces_.size()), count,
            parts.material.is_opaque() ? parts.geometry->closed_sides : std::uint8_t{0}};
}

void ShapeMesher::find_walls(int row, const BlockBands& blocks) {
    const Entry* const entries = entries_.data();
    std::uint32_t face_count = 0;
    closed_sides_.set_band(0, {});
    for_each_cell(Band::load(&is_shaped_[row]), [&](CellIndex index) {
        const Cell in_band = Cell::at(index);
        const Entry& entry = entries[blocks.index_at(in_band, row)];
        face_count += entry.face_count;
        closed_sides_.set(in_band, entry.closed_sides);
    });
    faces_in_band_[row / Band::rows] = face_count;
    BytePlanes sides = closed_sides_.band(0);
    unrolled<6>([&](int side) { walls_[side].set(row, sides[side]); });
}

std::uint32_t ShapeMesher::build(const Inputs& inputs, QuadList& quads) {
    {
        QuadList glass(glass_);
        for (const int row : bands_.rows()) {
            const Band cells = Band::load(&is_shaped_[row]);
            FaceShading::Walls walls;
            std::ranges::transform(walls_, walls.begin(), [&](const BandMask& mask) { return mask.at(row); });
            inputs.shading.shade_shapes(row, cells, walls);
            const std::uint32_t most = faces_in_band_[row / Band::rows];
            const Ends ends = with_wide_vectors([&] {
                Ends next{quads.make_room(most), glass.make_room(most)};
                for_each_cell(cells, [&](CellIndex in_band) {
                    const CellIndex cell = row * chunk_size + in_band;
                    next =
                        inputs.is_evenly_lit ? add_cell<true>(inputs, cell, next) : add_cell<false>(inputs, cell, next);
                });
                return next;
            });
            quads.extend_to(ends.solid);
            glass.extend_to(ends.glass);
        }
    }
    const std::uint32_t first_glass = quads.size();
    quads.extend_to(std::ranges::copy(glass_, quads.make_room(glass_.size())).out);
    return first_glass;
}

template <bool IsEvenlyLit>
ShapeMesher::Ends ShapeMesher::add_cell(const Inputs& inputs, CellIndex at, Ends ends) {
    const FaceShading& shading = inputs.shading;
    const Block* const palette = inputs.chunks.centre().palette().data();
    const Cell cell = Cell::at(at);
    const Cell in_band = Cell::at(at % (Band::rows * chunk_size));
    const CornerLights even_lights = shading.even_lights();
    const Entry entry = entries_[inputs.blocks.index_at(cell)];
    for (std::uint32_t index = entry.first_piece; index < entry.end_piece; ++index) {
        const Piece& piece = pieces_[index];
        FaceSet hidden = 0;
        unsigned open_sides = 0;
        unrolled<6>([&](auto index_of_side) {
            constexpr Face side = all_faces[index_of_side];
            const FaceSet effect =
                neighbours_.effect_on(piece.shape, side, block_beside<side>(inputs, palette, at, cell));
            hidden |= effect;
            open_sides |= ((effect & ShapeNeighbours::is_open) != 0 ? 1U : 0U) << index_of(side);
        });
        const auto lights_of = [&](const Unplaced& face) {
            const CornerLights lights = shading.lights_at(in_band, face.shading_row);
            // The cell's own light has lost a level on its way in, so an open side takes that from beyond too.
            return face.is_within && lights != full_sky_light && (open_sides >> index_of(face.side) & 1U) != 0
                       ? brighter(lights, shading.lights_at(in_band, FaceShading::row_of_shapes(face.side, false)))
                       : lights;
        };
        const Unplaced* const faces = &faces_[piece.first_face];
        const auto add = [&](FaceSet shown, Quad* end) {
            for (; shown != 0; shown &= shown - 1) {
                const Unplaced& face = faces[lowest_bit(shown)];
                *end++ = (face.quad | cell.quad())
                             .shaded(shading.occlusion_at(in_band, face.shading_row),
                                     IsEvenlyLit ? even_lights : lights_of(face));
            }
            return end;
        };
        ends = {add(piece.solid & ~hidden, ends.solid), add(piece.glass & ~hidden, ends.glass)};
    }
    return ends;
}

}  // namespace fieldstone::mesh

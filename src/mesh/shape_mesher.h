#pragma once

#include "mesh/face_shading.h"
#include "mesh/quad_list.h"
#include "mesh/shape_neighbours.h"

namespace fieldstone::mesh {

/// Makes the quads of a chunk's shaped blocks, one for each face of their geometry that a neighbour does not hide.
///
/// Each quad has the shading of its cell's whole side, from which the shader takes that of its own corners.
class ShapeMesher {
public:
    /// `blocks` and `shading` must have been set to the centre chunk.
    struct Inputs {
        const Neighbourhood& chunks;
        const BlockBands& blocks;
        FaceShading& shading;
        bool is_evenly_lit;
    };

    /// Finds the shaped blocks, and the sides that they close.
    void set_chunk(const Chunk& chunk, BlockBands& blocks);

    /// The cells of a band whose side a shape in the chunk closes, from within or from beyond.
    [[nodiscard]] Band closed(Face side, int row) const {
        const BandMask& facing = walls_[index_of(opposite(side))];
        const int step = is_positive(side) ? 1 : -1;
        const Band from_beyond = axis_of(side) == 1   ? facing.at(row + step * chunk_size)
                                 : axis_of(side) == 2 ? facing.at(row + step) & rows_with_neighbour(row, step)
                                 : step > 0           ? facing.at(row) >> 1
                                                      : facing.at(row) << 1;
        return walls_[index_of(side)].at(row) | from_beyond;
    }

    /// Adds the solid quads and then those of glass, and returns where the glass starts.
    [[nodiscard]] std::uint32_t build(const Inputs& inputs, QuadList& quads);

private:
    /// A face of a block in the palette.
    struct Unplaced {
        Quad quad;
        std::ptrdiff_t shading_row = 0;  ///< see `FaceShading::row_of_shapes`
        Face side{};
        bool is_within = false;
    };

    /// Some faces of a block in the palette.
    struct Piece {
        ShapePiece shape;
        std::size_t first_face = 0;  ///< in `faces_`
        FaceSet solid = 0;
        FaceSet glass = 0;
    };

    /// A block in the palette.
    struct Entry {
        std::uint32_t first_piece = 0;
        std::uint32_t end_piece = 0;
        std::uint32_t face_count = 0;
        std::uint8_t closed_sides = 0;  ///< as the geometry's, if the material is opaque
    };

    /// Where the next quads go.
    struct Ends {
        Quad* solid = nullptr;
        Quad* glass = nullptr;
    };

    [[nodiscard]] Entry add_entry(Block block);
    void find_walls(int row, const BlockBands& blocks);

    template <bool IsEvenlyLit>
    [[nodiscard]] Ends add_cell(const Inputs& inputs, CellIndex at, Ends ends);

    CellBytes closed_sides_;         ///< scratch for one band
    std::array<BandMask, 6> walls_;  ///< by `Face`, the cells whose own shape closes that side
    ShapeNeighbours neighbours_;
    std::vector<Entry> entries_;  ///< by palette index
    std::vector<Piece> pieces_;
    std::vector<Unplaced> faces_;
    std::vector<Quad> glass_;
    ChunkMask is_shaped_{};
    BandList bands_;  ///< those with shaped blocks
    std::array<std::uint32_t, Band::in_chunk> faces_in_band_{};
};

}  // namespace fieldstone::mesh

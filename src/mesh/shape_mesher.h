#pragma once

#include "light/chunk_light.h"
#include "mesh/dense_around.h"
#include "mesh/quad.h"
#include "voxel/shapes/shaped_blocks.h"

namespace fieldstone::mesh {

/// Makes the quads of a chunk's shaped blocks, one for each face of their geometry that a neighbour does not hide.
///
/// A face is hidden by an opaque cube, by a shape of an opaque material that covers it, and if it is glass by glass
/// that does. Each quad has the shading of its cell's whole side, from which the shader takes that of its own corners.
class ShapeMesher {
public:
    /// The masks must have been gathered from the chunks.
    struct Inputs {
        const Neighbourhood& chunks;
        const light::ChunkLight& light;
        const PaddedMask& opaque;
        const PaddedMask& dense;
    };

    void build(const Inputs& inputs);

    [[nodiscard]] std::span<const Quad> solid_quads() const { return std::span(solid_.quads).first(solid_.count); }
    [[nodiscard]] std::span<const Quad> glass_quads() const { return std::span(glass_.quads).first(glass_.count); }

    /// The cells of the chunk whose side a shape in the chunk closes, from within or from beyond.
    [[nodiscard]] const ChunkMask& closed(Face side) const { return closed_[index_of(side)]; }

private:
    /// What meshing needs of a shaped block in the palette.
    struct Entry {
        const shapes::Geometry* geometry = nullptr;
        std::size_t first_quad = 0;     ///< in `unplaced_`, which has one for each face
        std::uint8_t closed_sides = 0;  ///< as the geometry's, if the material is opaque
        bool is_opaque = false;
        bool is_glass = false;
    };

    struct Cell {
        LocalPos at;
        const Entry& entry;
        DenseAround around;
    };

    /// A list that only grows its memory, so that adding to it checks nothing.
    struct QuadList {
        std::vector<Quad> quads;
        std::size_t count = 0;
    };

    [[nodiscard]] static Entry entry_for(Block block);
    void read_palette(const Chunk& chunk);

    template <Face Side>
    void add_outer_faces(const Inputs& inputs, const Cell& cell);

    template <Face Side>
    void add_inner_faces(const Inputs& inputs, const Cell& cell);

    /// `place` has the cell and the shading.
    void add(const Entry& entry, int face, Quad place);

    /// The entry of the block beyond a side. It has no geometry unless that block is shaped.
    template <Face Side>
    [[nodiscard]] Entry beside(const Inputs& inputs, const Cell& cell) const;

    template <Face Side>
    void close(LocalPos cell);

    std::vector<Entry> entries_;  ///< by palette index
    std::vector<Quad> unplaced_;
    std::vector<std::uint16_t> indices_;  ///< the palette index of each cell that is shaped
    ChunkMask is_shaped_{};
    QuadList solid_;
    QuadList glass_;
    std::vector<ChunkMask> closed_;
};

}  // namespace fieldstone::mesh

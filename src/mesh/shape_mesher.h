#pragma once

#include "light/chunk_light.h"
#include "mesh/padded_mask.h"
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

    [[nodiscard]] std::span<const Quad> solid_quads() const { return quads_[0]; }
    [[nodiscard]] std::span<const Quad> glass_quads() const { return quads_[1]; }

    /// The cells of the chunk whose side a shape in the chunk closes, from within or from beyond.
    [[nodiscard]] const ChunkMask& closed(Face side) const { return closed_[index_of(side)]; }

private:
    struct Cell {
        LocalPos at;
        const shapes::ShapedBlock& parts;
        bool is_wet;
    };

    struct Shading {
        Occlusion occlusion;
        CornerLights lights;
    };

    template <Face Side>
    void add_side(const Inputs& inputs, const Cell& cell);

    template <Face Side>
    void close(LocalPos cell);

    /// The shading of a face that lies in the side of its cell, at `Depth` 1, or within the cell, at 0.
    template <Face Side, int Depth>
    [[nodiscard]] static Shading shading_of(const Inputs& inputs, LocalPos cell, unsigned closed_sides = 0);

    std::array<std::vector<Quad>, 2> quads_;
    std::vector<ChunkMask> closed_;
};

}  // namespace fieldstone::mesh

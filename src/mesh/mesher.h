#pragma once

#include "mesh/face_shading.h"
#include "mesh/mesh.h"
#include "mesh/quad_list.h"
#include "mesh/shape_mesher.h"

namespace fieldstone::mesh {

/// Turns chunks into quads with ambient occlusion and light. It holds scratch memory, so each thread needs its own.
///
/// An opaque block shows a face to anything that is not opaque. Foliage, glass and liquid each show one to anything
/// but an opaque block, foliage, or their own kind. Faces merge where they are of one block and their shading is
/// constant in the direction of the merge, so merging never changes the picture. `ShapeMesher` does the shaped blocks.
class Mesher {
public:
    /// Replaces `mesh` with the faces of the centre chunk, reusing its memory.
    void build(const Neighbourhood& chunks, const light::ChunkLight& light, Mesh& mesh);

    /// Adds the coarse groups to the mesh that was just built, unless it has lamp light, none at all, or few quads to
    /// save. They have even occlusion, nothing behind foliage, and three levels of sky light, and so merge much
    /// further.
    void add_coarse(Mesh& mesh);

    /// The first step of `build`, public so that it can be measured: reads the masks of the chunk and its border.
    void gather(const Neighbourhood& chunks);

private:
    /// A pass finds the faces on one side of the blocks that are in `hiding` and not in `without`, towards any block
    /// outside `hiding`.
    struct Pass {
        Face side{};
        const PaddedMask& hiding;
        const PaddedMask* without = nullptr;
        bool is_occluded = false;
        bool is_liquid = false;        ///< makes the quads of water, whatever stands in it
        std::optional<bool> is_wet;    ///< keeps only the faces with liquid in front, or only the others
        std::optional<int> sky_level;  ///< keeps only the faces nearest to this of `coarse_levels`, and lights them so
    };

    void mesh_plants(QuadList& quads);
    void mesh_side(const Pass& pass, QuadList& quads);

    /// As `mesh_side`, but keeps wet tops apart from dry tops.
    void mesh_ground(Pass pass, QuadList& quads);

    /// Fills `bands_`, and `faces_` in those bands.
    void find_faces(const Pass& pass);

    /// The cells of a band that a pass keeps if they have a face.
    [[nodiscard]] Band kept_by(const Pass& pass, int row) const;

    void set_block_quads(const Pass& pass);

    /// Writes the merged faces, and returns where they end.
    [[nodiscard]] Quad* write_quads(const Pass& pass, Quad* quads);

    FaceShading shading_;
    BlockBands blocks_;
    ShapeMesher shapes_;
    BandMask faces_;  ///< those of the current pass
    CellQueue plants_;
    FaceMerger merger_;

    // The inputs of the `build` that is under way.
    const Chunk* chunk_ = nullptr;
    const light::ChunkLight* light_ = nullptr;

    std::vector<Quad> block_quads_;  ///< for each entry of the palette, what all its quads in this pass share

    const PaddedMask* dense_ = nullptr;  ///< `opaque_` itself where there is no foliage
    PaddedMask opaque_;
    PaddedMask with_foliage_;
    PaddedMask with_glass_;
    PaddedMask with_liquid_;
    BandList bands_;           ///< those that the current pass works on
    bool has_liquid_ = false;  ///< whether there is liquid in the chunk or on it
};

/// Whether the centre chunk certainly has no faces, judged from palettes alone.
[[nodiscard]] bool is_faceless(const Neighbourhood& chunks);

}  // namespace fieldstone::mesh

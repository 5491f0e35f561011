#pragma once

#include "light/chunk_light.h"
#include "mesh/face_merger.h"
#include "mesh/mesh.h"
#include "mesh/padded_mask.h"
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
    /// A pass finds the faces of the blocks that are in `hiding` and not in `without`, towards any block outside
    /// `hiding`.
    struct Pass {
        const PaddedMask& hiding;
        const PaddedMask* without = nullptr;
        bool is_occluded = false;
        std::optional<bool> is_wet;    ///< keeps only the faces with liquid in front, or only the others
        std::optional<int> sky_level;  ///< keeps only the faces nearest to this of `coarse_levels`, and lights them so
    };

    void mesh_plants(std::vector<Quad>& quads) const;
    void mesh_clear(const PaddedMask& hiding, std::vector<Quad>& quads);

    template <Face Side>
    void mesh_side(const Pass& pass, std::vector<Quad>& quads);

    /// As `mesh_side`, but keeps wet tops apart from dry tops.
    template <Face Side>
    void mesh_ground(Pass pass, std::vector<Quad>& quads);

    /// Fills `faces_`, and returns which layers have any.
    template <Face Side>
    [[nodiscard]] RowMask find_faces(const Pass& pass);

    template <Face Side>
    [[nodiscard]] bool find_faces_in_layer(const Pass& pass, int y);

    template <Face Side>
    void find_even_shading(int y);

    template <Face Side>
    void find_even_light(int y);
    void find_ends_of_light(Face side, int y);

    template <Face Side>
    [[nodiscard]] CornerLights lights_at(LocalPos block) const;

    template <Face Side>
    void write_quads(const Pass& pass, Quad* quads);

    FaceMerger merger_;
    FaceMerger::Faces faces_;  ///< those of the current side

    // The inputs of the `build` that is under way.
    const Chunk* chunk_ = nullptr;
    const light::ChunkLight* light_ = nullptr;

    PaddedMask opaque_;
    PaddedMask with_foliage_;
    PaddedMask with_glass_;
    PaddedMask with_liquid_;
    bool has_liquid_ = false;            ///< whether there is liquid in the chunk or on it
    const PaddedMask* dense_ = nullptr;  ///< `opaque_` itself where there is no foliage

    ShapeMesher shapes_;
    bool has_shapes_ = false;  ///< whether `shapes_` is of this chunk

    std::vector<Quad> block_quads_;  ///< a quad that holds nothing but the block, for each entry of the palette
    std::vector<CornerLights> partly_lit_ = std::vector<CornerLights>(chunk_volume);  ///< set for partly lit faces
};

/// Whether the centre chunk certainly has no faces, judged from palettes alone.
[[nodiscard]] bool is_faceless(const Neighbourhood& chunks);

}  // namespace fieldstone::mesh

#pragma once

#include <glm/vec2.hpp>

#include "mesh/mesh.h"
#include "mesh/padded_mask.h"

namespace fieldstone::mesh {

/// Turns chunks into quads with ambient occlusion. It holds scratch memory, so each thread needs its own.
///
/// An opaque block shows a face to anything that is not opaque, and a liquid to air. Faces merge where they are of
/// one block and their shading is constant in the direction of the merge, so merging never changes the picture.
class Mesher {
public:
    /// Replaces `mesh` with the faces of the centre chunk, reusing its memory.
    void build(const Neighbourhood& chunks, Mesh& mesh);

    /// The first step of `build`, public so that it can be measured: reads the masks of the chunk and its border.
    void gather(const Neighbourhood& chunks);

private:
    enum class Pass : std::uint8_t { opaque, liquid };

    void compare_neighbours(const Chunk& chunk);

    template <Pass Which, Face Side>
    void mesh_side(const Chunk& chunk, std::vector<Quad>& quads);

    template <Pass Which, Face Side>
    RowMask find_faces(int y);

    template <Face Side>
    void find_even_shading(int y);

    template <Face Side>
    [[nodiscard]] Occlusion occlusion_at(LocalPos block) const;

    template <Face Side>
    [[nodiscard]] glm::ivec2 take_rectangle(int row, int x);

    PaddedMask opaque_;
    PaddedMask filled_;  ///< anything but air; gathered only for chunks with liquid
    bool has_liquid_ = false;

    /// For each axis, the blocks that equal their neighbour one step further along it, within the chunk.
    std::array<ChunkMask, 3> same_as_next_{};

    /// Of the side being meshed: the faces that are in no quad yet, and those whose shading is constant along u and v.
    /// The extra layer stays empty, which ends every merge at the chunk's top.
    using Faces = std::array<RowMask, chunk_area + chunk_size>;
    Faces unmerged_{};
    Faces even_u_{};
    Faces even_v_{};
};

/// Whether the centre chunk certainly has no faces, judged from palettes alone.
[[nodiscard]] bool is_faceless(const Neighbourhood& chunks);

}  // namespace fieldstone::mesh

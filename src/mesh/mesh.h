#pragma once

#include <vector>

#include <glm/ext/vector_uint3_sized.hpp>
#include <glm/ext/vector_uint4_sized.hpp>

#include "mesh/quad.h"

namespace fieldstone::mesh {

/// A mesh's quads are grouped so that whole groups can be left out or drawn in another way. For each `Face` come the
/// opaque quads and then the foliage, so that one draw can take both. After the six faces, each other kind has a group.
[[nodiscard]] constexpr int opaque_group(Face face) {
    return 2 * index_of(face);
}

[[nodiscard]] constexpr int foliage_group(Face face) {
    return opaque_group(face) + 1;
}

inline constexpr int plant_group = 12;
inline constexpr int glass_group = 13;
inline constexpr int shape_group = 14;
inline constexpr int shaped_glass_group = 15;
inline constexpr int liquid_group = 16;

// A brick has no plants and no foliage apart from its opaque quads. It uses those groups for its slopes and its trees.
inline constexpr int slope_group = plant_group;
inline constexpr int crown_group = foliage_group(Face::pos_y);

[[nodiscard]] constexpr bool is_shape_group(int group) {
    return group == shape_group || group == shaped_glass_group;
}

/// Far away, the coarse groups may stand in for the opaque and foliage groups. A mesh may leave them all empty.
[[nodiscard]] constexpr int coarse_group(Face face) {
    return liquid_group + 1 + index_of(face);
}

/// A brick has cap groups in place of coarse groups: the faces on its border that a neighbour of its level hides.
[[nodiscard]] constexpr int cap_group(Face face) {
    return coarse_group(face);
}

inline constexpr int group_count = 23;

/// Where each group starts among the quads, and where the last one ends.
using GroupStarts = std::array<std::uint32_t, group_count + 1>;

/// Consecutive quads that lie close together, and are culled as one. cull.comp reads the same 16 bytes.
struct Cluster {
    static constexpr std::uint32_t most_quads = 64;

    /// `low` and `high` count in this many parts of the side of the mesh's cube, from `margin` parts before the cube's
    /// corner, since trees stick out of their bricks.
    static constexpr int parts = 128;
    static constexpr int margin = 24;

    std::uint32_t first = 0;
    std::uint32_t count = 0;
    glm::u8vec4 low{};
    glm::u8vec3 high{};
    std::uint8_t was_seen = 1;  ///< the renderer's note from one frame to the next
};

static_assert(sizeof(Cluster) == sizeof(Quad));

/// The side of the cube that a mesh fills: a chunk at level 0, and otherwise a brick of 16 columns of that level.
[[nodiscard]] constexpr int side_at(int level) {
    return level == 0 ? chunk_size : chunk_size / 2 << level;
}

/// The visible faces of a chunk or of a brick of distant terrain.
struct Mesh {
    std::vector<Quad> quads;
    GroupStarts starts{};
    int level = 0;

    std::vector<Cluster> clusters;
    GroupStarts cluster_starts{};
};

/// Puts the quads of each group in an order that keeps neighbours together, and makes the clusters.
void make_clusters(Mesh& mesh);

}  // namespace fieldstone::mesh

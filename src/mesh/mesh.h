#pragma once

#include <vector>

#include "mesh/quad.h"

namespace fieldstone::mesh {

/// A mesh's quads are grouped so that whole groups can be left out or drawn in another way. For each `Face` come the
/// opaque ones and then the foliage, which can so be drawn as one; after those, each other kind has one group.
[[nodiscard]] constexpr int opaque_group(Face face) {
    return 2 * index_of(face);
}

[[nodiscard]] constexpr int foliage_group(Face face) {
    return opaque_group(face) + 1;
}

inline constexpr int plant_group = 12;
inline constexpr int glass_group = 13;
inline constexpr int liquid_group = 14;

/// For the distance, these may stand in for the opaque and foliage groups. They are all empty if there are none.
[[nodiscard]] constexpr int coarse_group(Face face) {
    return liquid_group + 1 + index_of(face);
}

inline constexpr int group_count = 21;

/// Where each group starts among the quads, and where the last one ends.
using GroupStarts = std::array<std::uint32_t, group_count + 1>;

/// The visible faces of one chunk.
struct Mesh {
    std::vector<Quad> quads;
    GroupStarts starts{};
};

}  // namespace fieldstone::mesh

#pragma once

#include <vector>

#include "mesh/quad.h"

namespace fieldstone::mesh {

/// A mesh's quads are grouped so that whole groups can be left out: the opaque ones by `Face`, then the liquid.
inline constexpr int liquid_group = 6;
inline constexpr int group_count = 7;

/// Where each group starts among the quads, and where the last one ends.
using GroupStarts = std::array<std::uint32_t, group_count + 1>;

/// The visible faces of one chunk.
struct Mesh {
    std::vector<Quad> quads;
    GroupStarts starts{};
};

}  // namespace fieldstone::mesh

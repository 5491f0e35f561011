#pragma once

#include <algorithm>

#include "mesh/mesh.h"
#include "voxel/light_colours.h"

namespace fieldstone::mesh {

/// Whether a mesh has glass that may tint the light.
[[nodiscard]] inline bool has_tints(const Mesh& mesh) {
    return std::ranges::any_of(std::array{glass_group, shaped_glass_group}, [&](int group) {
        return std::any_of(mesh.quads.data() + mesh.starts[group], mesh.quads.data() + mesh.starts[group + 1],
                           [](const Quad& quad) { return may_tint(quad.block()); });
    });
}

}  // namespace fieldstone::mesh

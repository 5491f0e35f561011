#pragma once

#include "voxel/far_land.h"

namespace fieldstone::mesh {

/// How far the shading of a face of land leans towards the slope; nothing for any other face. A far hillside stands for
/// many small steps, which blend into one shade. `middle` has the face's cell in x and z, and its height in y.
[[nodiscard]] std::optional<glm::vec3> lean_of(const FarColumns& columns, const FarLand& land, Face face,
                                               glm::ivec3 middle);

}  // namespace fieldstone::mesh

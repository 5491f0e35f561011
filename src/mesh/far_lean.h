#pragma once

#include "voxel/far_columns.h"

namespace fieldstone::mesh {

/// How far a face's shading leans towards the slope. A far hillside stands for many small steps, which blend into one
/// shade, so its faces are shaded partly as the slope is.
[[nodiscard]] glm::vec3 lean_of(const FarColumns& columns, Face face, glm::ivec3 middle);

}  // namespace fieldstone::mesh

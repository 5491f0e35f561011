#pragma once

#include "fieldstone/terrain.h"
#include "terrain/blueprint.h"

namespace fieldstone::terrain {

/// See `Terrain::spawn`.
[[nodiscard]] Spawn find_spawn(const Blueprint& blueprint);

}  // namespace fieldstone::terrain

#pragma once

#include "fieldstone/terrain.h"
#include "terrain/blueprint.h"

namespace fieldstone::terrain {

/// See `Terrain::census`.
[[nodiscard]] Census take_census(const Blueprint& blueprint, const Box& box, int threads);

/// See `Terrain::for_each_block`.
void for_each_block(const Blueprint& blueprint, const Box& box, const std::function<void(BlockPos, Block)>& visit);

}  // namespace fieldstone::terrain

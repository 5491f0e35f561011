#pragma once

#include "fieldstone/terrain.h"
#include "terrain/blueprint.h"
#include "voxel/edit_source.h"

namespace fieldstone::terrain {

/// See `Terrain::census`. With `edits`, it throws `Error` as well if some in the box are damaged.
[[nodiscard]] Census take_census(const Blueprint& blueprint, const Box& box, int threads,
                                 const EditSource* edits = nullptr);

/// See `Terrain::for_each_block`.
void for_each_block(const Blueprint& blueprint, const Box& box, const std::function<void(BlockPos, Block)>& visit,
                    const EditSource* edits = nullptr);

}  // namespace fieldstone::terrain

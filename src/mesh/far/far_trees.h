#pragma once

#include "mesh/far/far_lamp_light.h"
#include "mesh/quad.h"
#include "voxel/far_land.h"

namespace fieldstone::mesh {

/// How dark trees make a face of land, from 0 to 3. The face is a box of cells from `low` up to but not including
/// `high`.
[[nodiscard]] Occlusion forest_shade(const FarLand& land, int level, glm::ivec3 low, glm::ivec3 high);

/// Appends the crowns of the trees that stand on bare land in a brick: one quad for each, or two for a round crown that
/// is wider than a column.
void add_crowns(const FarColumns& columns, const FarLand& land, const FarLampLight& lamps, glm::ivec2 first_cell,
                Extent heights, std::vector<Quad>& quads);

}  // namespace fieldstone::mesh

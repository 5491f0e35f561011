#pragma once

#include "terrain/tree_finder.h"
#include "world/relief_mesh.h"

namespace fieldstone::world {

/// Adds the recipe's trees that stand on a tile's surface, and the shade under them. Those in caves are left out.
void plant_trees(ReliefMesh& mesh, terrain::TreeFinder& finder);

}  // namespace fieldstone::world

#pragma once

#include "exchange/scene/facet_mesh.h"

namespace fieldstone::exchange::scene {

/// meshoptimizer can fold a sliver back over a flat neighbour, where it shows as a dark line. This flips the longest
/// edge of each such sliver, which makes one layer of the two. The borders of tiles stay as they are.
void unfold_slivers(FacetMesh& mesh);

}  // namespace fieldstone::exchange::scene

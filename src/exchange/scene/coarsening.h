#pragma once

#include "exchange/scene/facet_mesh.h"

namespace fieldstone::exchange::scene {

/// What may happen to the open edges of a mesh.
enum class Border : std::uint8_t { free, locked };

/// Coarsening stops at the count or at the tolerance, whichever it meets first.
struct Coarsening {
    std::size_t triangles = 0;
    double tolerance = 0;  ///< in blocks, as meshoptimizer estimates errors
    Border border = Border::locked;

    /// A careful step also absorbs the islands of paint that are small for its tolerance, and checks that it has not
    /// eaten away anything thin or small. The other kind is quicker, and is for tolerances far below the final one.
    bool is_careful = true;
};

/// One step of simplifying a welded mesh. The borders of tiles, paints and shores only collapse along themselves. A
/// mesh never becomes empty.
void coarsen(FacetMesh& mesh, const Coarsening& goal);

}  // namespace fieldstone::exchange::scene

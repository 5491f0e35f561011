#pragma once

#include "exchange/print/solid.h"

namespace fieldstone::exchange {

struct SimplifiedSolid {
    SolidPart whole;   ///< it has no components
    double error = 0;  ///< the furthest that a vertex or a triangle's centre of the original is from it, in blocks
};

/// A solid in at most the job's budget of triangles. It is closed and manifold, has the same pieces, cavities and
/// holes, and does not cross itself. Shaped blocks, and the faces that hold them, stay as they are. Throws `Error` if
/// that takes more triangles, and names a budget that works. `report` is told the share of the work that is done.
[[nodiscard]] SimplifiedSolid simplify_solid(const ExportJob& job, const Solid& solid, const SolidMeasures& measures,
                                             std::uint64_t pieces, const std::function<void(double)>& report);

}  // namespace fieldstone::exchange

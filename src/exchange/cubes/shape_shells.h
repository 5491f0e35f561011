#pragma once

// Shaped blocks in a mesh for printing.

#include "exchange/surface/surface.h"

namespace fieldstone::exchange {

/// Adds a shaped block as a closed manifold of its own. It reaches a few `gap`s out of its cell, so that it shares no
/// vertex with its neighbours, and a slicer fuses it with them.
void add_shell(Patch& patch, glm::ivec3 cell, Block block, float gap);

}  // namespace fieldstone::exchange

#pragma once

// Shaped blocks in a mesh for printing.

#include "exchange/surface/surface.h"

namespace fieldstone::exchange {

/// The shells of a section are a patch of their own, under this material.
inline constexpr Material shell_material{"shells"};

/// How many gaps a shell reaches out of its cell. A cube's corner may move out of its cell by one gap, and a shell's
/// corner may move back by one.
inline constexpr float shell_reach = 3;

/// Adds a shaped block as a closed manifold of its own. It reaches a few `gap`s out of its cell, so that it shares no
/// vertex with its neighbours, and a slicer fuses it with them.
void add_shell(Patch& patch, glm::ivec3 cell, Block block, float gap);

}  // namespace fieldstone::exchange

#pragma once

#include "exchange/cubes/block_faces.h"

namespace fieldstone::exchange {

/// Where a corner of a cube's face lies once the straight runs of edges on its chunk's border have been joined: in its
/// own place, or at the nearer end of its run. The surface keeps its shape. Only the blocks that touch the border
/// decide, so the chunks on both sides keep the same points. Points count from the chunk's corner.
[[nodiscard]] glm::ivec3 joined_along_border(const PaddedBlocks& blocks, glm::ivec3 point);

}  // namespace fieldstone::exchange

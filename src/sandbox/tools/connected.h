#pragma once

#include <stop_token>

#include "fieldstone/region.h"

namespace fieldstone::sandbox {

inline constexpr std::size_t most_connected_blocks = 1'000'000;

/// The box around all that is connected to a block by sides, edges or corners. From a block that was built, that is
/// whatever else was built, apart from reshaped land. From a tree it is trunks and leaves, and from anything else the
/// same block. The region's box is ignored. Throws `Error` past `most_connected_blocks`, and once it is stopped.
[[nodiscard]] Box connected_box(const Region& world, BlockPos start, const std::stop_token& stop = {});

}  // namespace fieldstone::sandbox

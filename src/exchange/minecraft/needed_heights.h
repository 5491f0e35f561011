#pragma once

#include "exchange/export.h"
#include "formats/minecraft/world_writing/world_column.h"

namespace fieldstone::exchange::minecraft {

/// How many steps of the progress `needed_heights` takes.
[[nodiscard]] std::uint64_t steps_for_heights(const Box& box);

/// Minecraft's usual heights, extended as far as the blocks of a job's box go beyond them.
[[nodiscard]] formats::world_writing::WorldHeights needed_heights(const ExportJob& job);

}  // namespace fieldstone::exchange::minecraft

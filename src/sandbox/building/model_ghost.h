#pragma once

// A model as a ghost, which moves, turns and mirrors by its transform alone.

#include "fieldstone/site.h"
#include "sandbox/ghost.h"

namespace fieldstone::sandbox {

/// A model has no ghost if its box touches more chunks, which bounds the time, or if its mesh takes more bytes.
inline constexpr double most_ghost_chunks = 4096;
inline constexpr std::uint64_t most_ghost_bytes = 64 << 20;

/// The mesh of a region's blocks; null past those limits, and once it is cancelled. Call it in the background.
[[nodiscard]] GhostMesh ghost_mesh_of(const Region& region, Progress& progress);

/// The mesh of a model's region, where the model's blocks land, if it is placed without its air and not by its anchor.
[[nodiscard]] Ghost ghost_of(const BlockModel& model, GhostMesh mesh, BlockPos at, const ImportOptions& options);

}  // namespace fieldstone::sandbox

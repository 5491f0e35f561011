#pragma once

// A model as a ghost, which moves, turns and mirrors by its transform alone.

#include "fieldstone/site.h"
#include "sandbox/ghost.h"

namespace fieldstone::sandbox {

/// A model has no ghost if its box touches more chunks, which bounds the time, or if its mesh takes more bytes.
inline constexpr double most_ghost_chunks = 4096;
inline constexpr std::uint64_t most_ghost_bytes = 64 << 20;

/// The mesh of a model's blocks; null past those limits. Call it in the background. Throws `Cancelled`.
[[nodiscard]] GhostMesh ghost_mesh_of(const BlockModel& model, Progress& progress);

/// That mesh where the model's blocks land, if it is placed without its air and not by its anchor.
[[nodiscard]] Ghost ghost_of(const BlockModel& model, GhostMesh mesh, BlockPos at, const ImportOptions& options);

}  // namespace fieldstone::sandbox

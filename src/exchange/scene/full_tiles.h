#pragma once

// The tiles of a scene without simplifying. Memory stays bounded, however large a tile is.

#include "exchange/scene/scene_output.h"
#include "exchange/scene/tiling.h"

namespace fieldstone::exchange::scene {

/// How often `write_full_tiles` advances the progress, for a surface that has so many sections.
[[nodiscard]] std::uint64_t steps_for_full_tiles(const ExportOptions& options, glm::ivec3 sections);

/// Writes the ground and the water of each tile, and the extras that the job asks for.
void write_full_tiles(const ExportJob& job, const Tiling& tiling, SceneOutput& output);

}  // namespace fieldstone::exchange::scene

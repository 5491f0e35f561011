#pragma once

// In a smooth scene, what players have built is no part of the ground. It has the faces that a mesh of blocks has.

#include "exchange/surface/surface.h"

namespace fieldstone::exchange::scene {

/// A region in which every edited cell is air.
[[nodiscard]] Region with_edits_emptied(const Region& region);

/// Encodes and commits the solid blocks that were built in some sections of a job's smooth ground. They come in cubes
/// of a chunk's size, counted from the box's corner, and a cube belongs to the section in which it starts.
void mesh_built_blocks(const Region& region, const Surface& ground, const Batch& batch, bool is_for_simplifying,
                       int threads, const SectionEncoder& encode);

}  // namespace fieldstone::exchange::scene

#pragma once

#include <span>

#include "voxel/edit_summary.h"

namespace fieldstone {

/// The lamps among the edits of a column of chunks, thinned out for a level of detail.
///
/// A wide column cannot tell a street from the house beside it, so that is settled here, among the true blocks. A lamp
/// under a placed roof is `is_roofed`, and where its light gets out, the opening is a lamp of its own. Cells that are
/// as generated count as air, and what the recipe has there is left to `terrain::RecipeLamps`.
[[nodiscard]] std::vector<FarLamp> summarise_lamps(std::span<const EditedChunk> column, int level);

}  // namespace fieldstone

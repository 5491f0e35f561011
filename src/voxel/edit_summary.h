#pragma once

// Edits as they count for distant terrain.

#include <span>

#include "voxel/far_columns.h"

namespace fieldstone {

struct EditedChunk;

/// Blocks of one kind in a wide column. Plants count as air.
struct Tally {
    Extent heights;
    Block block;
    std::int64_t area = 0;  ///< how many it has in each layer
};
using Tallies = std::vector<Tally>;

/// For each wide column of a column of chunks, row by row. Wider levels are made from the coarsest.
using EditSummary = std::vector<Tallies>;
inline constexpr int coarsest_summary = 4;

/// Damaged chunks are left out.
[[nodiscard]] EditSummary summarise(std::span<const EditedChunk> column, int level);

void add_tally(Tallies& tallies, const Tally& tally);

/// Tallies that overlap, as ones that do not: at each height what was placed most, or else what was dug.
[[nodiscard]] Tallies merged(const Tallies& tallies);

}  // namespace fieldstone

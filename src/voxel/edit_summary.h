#pragma once

// Edits, reduced to the resolution of distant terrain.

#include <span>

#include "voxel/far_columns.h"

namespace fieldstone {

struct EditedChunk;

/// Blocks of one kind in a wide column. Plants count as air.
struct Tally {
    Extent heights;
    Block block;
    std::int64_t area = 0;  ///< the number of those blocks in each layer
};
using Tallies = std::vector<Tally>;

/// A cell from which lamp light spreads over distant terrain: a lamp, or the opening by which its light leaves a house.
struct FarLamp {
    BlockPos position;
    glm::ivec3 glow{};       ///< the levels of red, green and blue light in the cell
    int drop = 0;            ///< the levels that the light loses on its way down to the floor, up to 15
    int headroom = 0;        ///< the number of edited cells from this cell straight up
    bool is_roofed = false;  ///< the lamp lights only what is under a roof too
};

/// The edits of a column of chunks. Wider levels are made from the coarsest summary.
struct EditSummary {
    std::vector<Tallies> cells;  ///< the tallies of each wide column, row by row
    std::vector<FarLamp> lamps;  ///< with x and z counted from the corner of the column of chunks
};
inline constexpr int coarsest_summary = 4;

/// Summarises the edits of a column of chunks at a level. Damaged chunks are left out.
[[nodiscard]] EditSummary summarise(std::span<const EditedChunk> column, int level);

void add_tally(Tallies& tallies, const Tally& tally);

/// Removes the overlaps of tallies. At each height the block that was placed most wins, or else the air that was dug.
[[nodiscard]] Tallies merged(const Tallies& tallies);

}  // namespace fieldstone

#pragma once

// Edits, reduced to the resolution of distant terrain.

#include <functional>
#include <memory>

#include "voxel/far_columns.h"
#include "voxel/summary_square.h"

namespace fieldstone {

struct EditedChunk;

/// Blocks of one kind in a wide column. Plants count as air.
struct Tally {
    Extent heights;
    Block block;
    std::int64_t area = 0;  ///< the number of those blocks in each layer

    friend bool operator==(const Tally&, const Tally&) = default;
};

/// The tallies of a wide column, lowest first and with no overlap. At each height the block that was placed most stands
/// for all that were placed, or else what was dug does.
using Tallies = std::vector<Tally>;

/// A cell from which lamp light spreads over distant terrain: a lamp, or the opening by which its light leaves a house.
struct FarLamp {
    BlockPos position;
    glm::ivec3 glow{};       ///< the levels of red, green and blue light in the cell
    int drop = 0;            ///< the levels that the light loses on its way down to the floor, up to 15
    int headroom = 0;        ///< the number of edited cells from this cell straight up
    bool is_roofed = false;  ///< the lamp lights only what is under a roof too

    friend bool operator==(const FarLamp&, const FarLamp&) = default;
};

/// The edits of a `SummarySquare`.
struct EditSummary {
    std::vector<Tallies> cells;  ///< the tallies of each wide column, row by row; none if nothing is edited
    std::vector<FarLamp> lamps;  ///< with x and z counted from the square's corner

    [[nodiscard]] std::size_t memory_bytes() const;

    friend bool operator==(const EditSummary&, const EditSummary&) = default;
};
using SummaryRef = std::shared_ptr<const EditSummary>;

/// Gives the edited chunks of a column of chunks, lowest first.
using ColumnReader = std::function<std::vector<EditedChunk>(ChunkPos)>;

/// Gives the summary of a square's quarter, or null if that is not ready.
using QuarterReader = std::function<SummaryRef(SummarySquare)>;

/// Makes a summary: from the square's chunks up to the level `first_wide_summary`, and above it from its quarters.
/// Damaged chunks are left out. Returns null if a quarter is not ready.
[[nodiscard]] SummaryRef summarise(SummarySquare square, const ColumnReader& read_column,
                                   const QuarterReader& read_quarter);

}  // namespace fieldstone

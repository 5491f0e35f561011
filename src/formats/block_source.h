#pragma once

// The input of the writers of blocks, and the checks that they share.

#include <functional>
#include <map>

#include "base/boxes.h"
#include "fieldstone/region.h"
#include "voxel/chunk.h"

namespace fieldstone::formats {

using BlockCounts = std::map<Block, std::uint64_t>;
using ChunkVisitor = std::function<void(ChunkPos, const ChunkRef&)>;

/// Visits the chunks of a stack, lowest first. Each thread needs its own reader.
using ChunkReader = std::function<void(Stack, const ChunkVisitor&)>;

/// A box of blocks that need not fit in memory. A writer counts the blocks once, and then reads each chunk. Both
/// passes may throw `Error`, and the blocks may change between them. A writer of Minecraft's formats gets imported
/// blocks, and any other their looks.
struct BlockSource {
    Box box;
    int threads = 0;                            ///< how many the writer may use; 0 for all
    std::function<BlockCounts()> count_blocks;  ///< counts air too, and refuses a box that holds nothing else
    std::function<ChunkReader()> make_reader;   ///< any thread may call it
};

/// The number of blocks that are not air.
[[nodiscard]] std::uint64_t filled_cells(const BlockCounts& counts);

/// Throws `Error` if a side of the box is over `longest`.
void require_sides_within(const Box& box, int longest, std::string_view format);

/// Adds a note if a model of the box, with this many bytes when inflated, is more than `import` takes.
void note_if_too_large_to_import(const Box& box, std::uint64_t bytes, Exported& exported);

/// Throws the `Error` for a second pass that meets other blocks than were counted.
[[noreturn]] void refuse_changed_box();

/// The value for a key in a table that was made from the counts. A missing key means that the box has changed.
[[nodiscard]] const auto& entry_for(const auto& table, auto key) {
    const auto found = table.find(key);
    if (found == table.end()) {
        refuse_changed_box();
    }
    return found->second;
}

/// Calls `visit(first, length, block)` for each run along x in the part of a chunk that lies within a box.
template <typename Visit>
void for_each_run_within(const Box& box, ChunkPos position, const Chunk& chunk, Visit visit) {
    const Box part = overlap(box, box_of(position));
    const int origin = origin_of(position).x;
    for_each_position({part.min, {part.min.x, part.max.y, part.max.z}}, [&](BlockPos row) {
        chunk.for_each_run(row_index(local_of(row).y, local_of(row).z), [&](std::uint32_t index, int first, int end) {
            const int low = std::max(origin + first, part.min.x);
            if (const int length = std::min(origin + end - 1, part.max.x) - low + 1; length > 0) {
                visit(BlockPos{low, row.y, row.z}, length, chunk.palette()[index]);
            }
        });
    });
}

}  // namespace fieldstone::formats

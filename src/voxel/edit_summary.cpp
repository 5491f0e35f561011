#include "voxel/edit_summary.h"

#include <map>
#include <utility>

#include "voxel/edit_source.h"
#include "voxel/lamp_summary.h"
#include "voxel/shapes/shaped_blocks.h"

namespace fieldstone {
namespace {

/// Adds each upright run of equal blocks to the wide column that it stands in.
void tally_chunk(const Chunk& edits, int bottom, int level, std::vector<Tallies>& summary) {
    for (int z = 0; z < chunk_size; ++z) {
        std::array<int, chunk_size> run_starts{};
        for (int y = 0; y < chunk_size; ++y) {
            RowMask run_ends = y + 1 == chunk_size ? full_row : 0;
            for (const ChunkMask& plane : edits.planes()) {
                run_ends |= plane[row_index(y, z)] ^ plane[row_index((y + 1) % chunk_size, z)];
            }
            for_each_bit(run_ends, [&](int x) {
                const int start = std::exchange(run_starts[x], y + 1);
                if (const Block block = edits.at({x, y, z}); block != as_generated) {
                    add_tally(summary[(z >> level) * (chunk_size >> level) + (x >> level)],
                              {{bottom + start, bottom + y + 1},
                               block.is_plant() ? blocks::air : shapes::cube_for(block),
                               1});
                }
            });
        }
    }
}

}  // namespace

EditSummary summarise(std::span<const EditedChunk> column, int level) {
    EditSummary summary;
    summary.cells.resize(chunk_area >> 2 * level);
    for (const EditedChunk& chunk : column) {
        if (chunk.edits) {
            tally_chunk(*chunk.edits, origin_of(chunk.position).y, level, summary.cells);
        }
    }
    std::ranges::transform(summary.cells, summary.cells.begin(), merged);
    summary.lamps = summarise_lamps(column, level);
    return summary;
}

void add_tally(Tallies& tallies, const Tally& tally) {
    if (!tallies.empty() && tallies.back().heights == tally.heights && tallies.back().block == tally.block) {
        tallies.back().area += tally.area;
    } else {
        tallies.push_back(tally);
    }
}

Tallies merged(const Tallies& tallies) {
    struct Change {
        int height;
        Block block;
        std::int64_t area;
    };
    std::vector<Change> changes;
    for (const auto& [heights, block, area] : tallies) {
        changes.push_back({heights.low, block, area});
        changes.push_back({heights.high, block, -area});
    }
    std::ranges::sort(changes, {}, &Change::height);

    Tallies result;
    std::map<Block, std::int64_t> areas;
    for (std::size_t index = 0; index + 1 < changes.size(); ++index) {
        if ((areas[changes[index].block] += changes[index].area) == 0) {
            areas.erase(changes[index].block);
        }
        const Extent heights{changes[index].height, changes[index + 1].height};
        if (heights.is_empty() || areas.empty()) {
            continue;
        }
        const auto most = std::ranges::max_element(
            areas, {}, [](const auto& entry) { return std::pair(entry.first.is_solid(), entry.second); });
        Tally tally{heights, most->first};
        for (const auto& [block, area] : areas) {
            tally.area += block.is_solid() == tally.block.is_solid() ? area : 0;
        }
        if (!result.empty() && result.back().heights.high == heights.low && result.back().block == tally.block &&
            result.back().area == tally.area) {
            result.back().heights.high = heights.high;
        } else {
            result.push_back(tally);
        }
    }
    return result;
}

}  // namespace fieldstone

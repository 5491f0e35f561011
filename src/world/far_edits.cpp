#include "world/far_edits.h"

#include <map>
#include <utility>

namespace fieldstone::world {
namespace {

using Tally = FarEdits::Tally;
using Tallies = FarEdits::Tallies;

/// Finer levels cover so few chunks that they read them afresh.
constexpr int summarised_level = 4;

/// Tallies that overlap, as ones that do not: at each height what was placed most, or else what was dug.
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

void add(Tallies& tallies, const Tally& tally) {
    if (!tallies.empty() && tallies.back().heights == tally.heights && tallies.back().block == tally.block) {
        tallies.back().area += tally.area;
    } else {
        tallies.push_back(tally);
    }
}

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
                    add(summary[(z >> level) * (chunk_size >> level) + (x >> level)],
                        {{bottom + start, bottom + y + 1}, block.is_plant() ? blocks::air : block, 1});
                }
            });
        }
    }
}

/// The walls that digging leaves are inner ground, all but the block on top.
void roughen(Column& column, Extent heights) {
    for (const Span& span : Column(column)) {
        if (span.block.is_opaque()) {
            lay(column,
                {heights.within({span.heights.low, span.heights.high - (span.is_rough ? 0 : 1)}), span.block, true});
        }
    }
}

void dig(const Tallies& tallies, glm::ivec2 cell, FarColumns& columns) {
    const std::int64_t stride = columns.tile().stride();
    for (const auto& [heights, block, area] : tallies) {
        if (block.is_solid() || area < stride * stride / 4) {
            continue;
        }
        lay(columns.at(cell), {heights, block});
        for (const glm::ivec2 towards : sideways) {
            if (FarColumns::has(cell + towards)) {
                roughen(columns.at(cell + towards), heights);
            }
        }
    }
}

/// Blocks that touch are weighed together, so that a striped tower is no row of specks.
void place(const Tallies& tallies, std::int64_t stride, Column& column) {
    for (auto first = tallies.begin(); first != tallies.end();) {
        auto end = first;
        std::int64_t volume = 0;
        for (; end != tallies.end() && end->block.is_solid() &&
               (end == first || end->heights.low == end[-1].heights.high);
             ++end) {
            volume += end->area * end->heights.size();
        }
        if (volume >= stride * stride / 64) {
            std::for_each(first, end, [&](const Tally& tally) { lay(column, {tally.heights, tally.block}); });
        }
        first = std::max(end, first + 1);
    }
}

}  // namespace

void FarEdits::forget(ChunkPos column) {
    const std::lock_guard lock(mutex_);
    summaries_.erase(column);
    ++changes_;
}

std::array<ChunkPos, 2> FarEdits::reach_of(TilePos tile) {
    return {chunk_of(tile.corner_of({-1, -1})),
            chunk_of(tile.corner_of({chunk_size + 1, chunk_size + 1}) + glm::ivec3(-1, 0, -1))};
}

bool FarEdits::apply(std::span<const EditedChunk> own, std::chrono::steady_clock::time_point deadline,
                     FarColumns& columns) {
    const TilePos tile = columns.tile();
    const auto [first, last] = reach_of(tile);
    std::map<ChunkPos, std::vector<EditedChunk>, ColumnOrder> edited;
    for (const ChunkPos column : source_ ? source_->edited_columns(first, last) : std::vector<ChunkPos>()) {
        edited.emplace_hint(edited.end(), column, 0);
    }
    for (const EditedChunk& chunk : own) {
        edited[{chunk.position.x, 0, chunk.position.z}].push_back(chunk);
    }

    const int level = std::min(tile.level, summarised_level);
    const int side = chunk_size >> level;
    std::vector<Tallies> cells(edited.empty() ? 0 : FarColumns::side * FarColumns::side);
    bool is_whole = true;
    bool has_read = false;
    for (const auto& [column, own_chunks] : edited) {
        const auto summary =
            level == summarised_level && own_chunks.empty()
                ? kept_summary(column, !std::exchange(has_read, true) || std::chrono::steady_clock::now() < deadline)
                : std::make_shared<const Summary>(summarise(column, own_chunks, level));
        is_whole = is_whole && summary != nullptr;
        const glm::ivec3 offset = (column - chunk_of(tile.corner_of({0, 0}))) * side;
        for (int index = 0; summary && index < side * side; ++index) {
            const glm::ivec2 cell =
                glm::ivec2(offset.x + index % side, offset.z + index / side) >> (tile.level - level);
            if (FarColumns::has(cell, 1)) {
                std::ranges::for_each((*summary)[index],
                                      [&](const Tally& tally) { add(cells[FarColumns::slot(cell)], tally); });
            }
        }
    }
    if (!edited.empty()) {
        std::ranges::transform(cells, cells.begin(), merged);
        FarColumns::for_each_cell(1, [&](glm::ivec2 cell) { dig(cells[FarColumns::slot(cell)], cell, columns); });
        FarColumns::for_each_cell(
            1, [&](glm::ivec2 cell) { place(cells[FarColumns::slot(cell)], tile.stride(), columns.at(cell)); });
    }
    return is_whole;
}

/// Null if there is none yet and it may not be made.
std::shared_ptr<const FarEdits::Summary> FarEdits::kept_summary(ChunkPos column, bool may_read) {
    std::unique_lock lock(mutex_);
    if (const auto found = summaries_.find(column); found != summaries_.end() || !may_read) {
        return found != summaries_.end() ? found->second : nullptr;
    }
    const std::uint64_t changes_before = changes_;
    lock.unlock();
    auto summary = std::make_shared<const Summary>(summarise(column, {}, summarised_level));
    lock.lock();
    if (changes_ == changes_before) {
        summaries_.emplace(column, summary);
    }
    return summary;
}

FarEdits::Summary FarEdits::summarise(ChunkPos column, std::span<const EditedChunk> own, int level) const {
    std::map<int, ChunkRef> chunks;
    for (const EditedChunk& stored : source_ ? source_->edits_in(whole_column(column)) : std::vector<EditedChunk>()) {
        if (stored.edits) {
            chunks[stored.position.y] = stored.edits;
        }
    }
    for (const EditedChunk& chunk : own) {
        ChunkRef& under = chunks[chunk.position.y];
        under = under ? overlaid(*under, *chunk.edits) : chunk.edits;
    }
    Summary summary(static_cast<std::size_t>(chunk_area >> 2 * level));
    for (const auto& [y, edits] : chunks) {
        tally_chunk(*edits, y * chunk_size, level, summary);
    }
    std::ranges::transform(summary, summary.begin(), merged);
    return summary;
}

}  // namespace fieldstone::world

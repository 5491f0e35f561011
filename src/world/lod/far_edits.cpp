#include "world/lod/far_edits.h"

#include <map>
#include <utility>

#include "terrain/far/far_generator.h"

namespace fieldstone::world {
namespace {

/// The source is asked about this many columns at a time.
constexpr std::size_t batch = 128;

/// The walls that digging leaves are inner ground, all but the block on top.
void roughen(Column& column, Extent heights) {
    for (const Span& span : Column(column)) {
        if (span.block.is_opaque()) {
            insert_span(column, {heights.within({span.heights.low, span.heights.high - (span.is_estimated ? 0 : 1)}),
                                 span.block, true});
        }
    }
}

/// Ground whose height was rounded up would bury the streets and the pools that are level with it.
void uncover(const Tallies& tallies, TilePos tile, Column& column) {
    constexpr int deepest_paving = 2;
    const int rounding = terrain::quantum_at(tile.level) / 2;
    for (const auto& [heights, block, area] : tallies) {
        if (block == blocks::air || area < std::int64_t{tile.stride()} * tile.stride() / 4) {
            continue;
        }
        Extent cover{heights.high, heights.high};
        for (const Span& span : column) {
            cover.high = span.block.is_opaque() && span.heights.contains(cover.high) ? span.heights.high : cover.high;
        }
        if (cover.size() <= (block.is_liquid() ? rounding : std::min(rounding, deepest_paving))) {
            insert_span(column, {cover, block.is_liquid() ? blocks::air : block});
        }
    }
}

void dig(const Tallies& tallies, glm::ivec2 cell, FarColumns& columns) {
    const std::int64_t stride = columns.tile().stride();
    for (const auto& [heights, block, area] : tallies) {
        if (block.is_solid() || area < stride * stride / 4) {
            continue;
        }
        insert_span(columns.at(cell), {heights, block});
        for (const glm::ivec2 towards : sideways) {
            if (FarColumns::has(cell + towards)) {
                roughen(columns.at(cell + towards), heights);
            }
        }
    }
}

/// A few lamps that shone from their whole column would be far too bright. They become a plain block with the lamp's
/// texture, which their own light falls on.
Block block_for(const Tally& tally, std::int64_t stride) {
    const bool is_sparse_lamp = tally.block.kind() == Block::Kind::lamp && tally.area < stride * stride / 4;
    return is_sparse_lamp ? Block(Block::Kind::textured, tally.block.index()) : tally.block;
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
            std::for_each(first, end, [&](const Tally& tally) {
                insert_span(column, {tally.heights, block_for(tally, stride)});
            });
        }
        first = std::max(end, first + 1);
    }
}

}  // namespace

void FarEdits::forget(ChunkPos column) {
    const std::lock_guard lock(mutex_);
    summaries_.erase(column);
    changed_at_[column] = ++changes_;
}

std::array<ChunkPos, 2> FarEdits::reach_of(TilePos tile) {
    return {chunk_of(tile.corner_of({-1, -1})),
            chunk_of(tile.corner_of({chunk_size + 1, chunk_size + 1}) + glm::ivec3(-1, 0, -1))};
}

bool FarEdits::apply(std::span<const EditedChunk> own, std::chrono::steady_clock::time_point deadline,
                     FarColumns& columns, std::vector<FarLamp>& lamps) {
    const TilePos tile = columns.tile();
    const auto [first, last] = reach_of(tile);
    std::map<ChunkPos, std::vector<EditedChunk>, ColumnOrder> edited;
    for (const ChunkPos column : source_ ? source_->edited_columns(first, last) : std::vector<ChunkPos>()) {
        edited.emplace_hint(edited.end(), column, 0);
    }
    for (const EditedChunk& chunk : own) {
        edited[{chunk.position.x, 0, chunk.position.z}].push_back(chunk);
    }

    const int level = std::min(tile.level, coarsest_summary);
    const int side = chunk_size >> level;
    std::vector<Tallies> cells(edited.empty() ? 0 : FarColumns::side * FarColumns::side);
    const auto count_in = [&](ChunkPos column, const EditSummary& summary) {
        const glm::ivec3 offset = (column - chunk_of(tile.corner_of({0, 0}))) * side;
        for (FarLamp lamp : summary.lamps) {
            lamp.position = lamp.position + glm::ivec3(column.x, 0, column.z) * chunk_size;
            lamps.push_back(lamp);
        }
        for (int index = 0; index < side * side; ++index) {
            const glm::ivec2 cell =
                glm::ivec2(offset.x + index % side, offset.z + index / side) >> (tile.level - level);
            if (FarColumns::has(cell, 1)) {
                std::ranges::for_each(summary.cells[index],
                                      [&](const Tally& tally) { add_tally(cells[FarColumns::slot(cell)], tally); });
            }
        }
    };
    std::vector<ChunkPos> missing;
    for (const auto& [column, own_chunks] : edited) {
        if (!own_chunks.empty()) {
            count_in(column, summarise(with_own(column, own_chunks), level));
        } else if (const auto summary = level == coarsest_summary ? kept_summary(column) : nullptr) {
            count_in(column, *summary);
        } else {
            missing.push_back(column);
        }
    }
    std::span<const ChunkPos> left = missing;
    while (!left.empty() &&
           (level < coarsest_summary || left.size() == missing.size() || std::chrono::steady_clock::now() < deadline)) {
        for (const EditSummary& summary : read(left.first(std::min(left.size(), batch)), level)) {
            count_in(left.front(), summary);
            left = left.subspan(1);
        }
    }
    if (!edited.empty()) {
        std::ranges::transform(cells, cells.begin(), merged);
        FarColumns::for_each_cell(
            1, [&](glm::ivec2 cell) { uncover(cells[FarColumns::slot(cell)], tile, columns.at(cell)); });
        FarColumns::for_each_cell(1, [&](glm::ivec2 cell) { dig(cells[FarColumns::slot(cell)], cell, columns); });
        FarColumns::for_each_cell(
            1, [&](glm::ivec2 cell) { place(cells[FarColumns::slot(cell)], tile.stride(), columns.at(cell)); });
    }
    return left.empty();
}

std::shared_ptr<const EditSummary> FarEdits::kept_summary(ChunkPos column) {
    const std::lock_guard lock(mutex_);
    const auto found = summaries_.find(column);
    return found != summaries_.end() ? found->second : nullptr;
}

/// Summaries of the coarsest level are kept, unless their columns have changed meanwhile.
std::vector<EditSummary> FarEdits::read(std::span<const ChunkPos> columns, int level) {
    std::unique_lock lock(mutex_);
    const std::uint64_t changes_before = changes_;
    lock.unlock();
    std::vector<EditSummary> summaries = source_->summaries(columns, level);
    lock.lock();
    for (std::size_t index = 0; level == coarsest_summary && index < summaries.size(); ++index) {
        if (const auto changed = changed_at_.find(columns[index]);
            changed == changed_at_.end() || changed->second <= changes_before) {
            summaries_.emplace(columns[index], std::make_shared<const EditSummary>(summaries[index]));
        }
    }
    return summaries;
}

std::vector<EditedChunk> FarEdits::with_own(ChunkPos column, std::span<const EditedChunk> own) const {
    std::vector<EditedChunk> chunks = source_ ? source_->edits_in(whole_column(column)) : std::vector<EditedChunk>();
    for (const EditedChunk& chunk : own) {
        const auto under = std::ranges::find(chunks, chunk.position, &EditedChunk::position);
        if (under != chunks.end() && under->edits) {
            under->edits = overlaid(*under->edits, *chunk.edits);
        } else {
            chunks.push_back(chunk);
        }
    }
    return chunks;
}

}  // namespace fieldstone::world

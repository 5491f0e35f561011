#include "world/lod/far_edits.h"

#include <utility>

#include "fieldstone/world.h"
#include "terrain/far/far_generator.h"

namespace fieldstone::world {
namespace {

static_assert(2 * chunk_size << coarsest_summary >= WorldOptions::longest_view, "each level of tiles has summaries");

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
void uncover(std::span<const Tally> tallies, TilePos tile, Column& column) {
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

void dig(std::span<const Tally> tallies, glm::ivec2 cell, FarColumns& columns) {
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
void place(std::span<const Tally> tallies, std::int64_t stride, Column& column) {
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

/// The tallies of a tile's columns, by `FarColumns::slot`.
using TileTallies = std::vector<std::span<const Tally>>;

/// Takes what a summary has within the reach of a tile.
void take_from(const EditSummary& summary, SummarySquare square, TilePos tile, TileTallies& cells,
               std::vector<FarLamp>& lamps) {
    const int side = square.side();
    const glm::ivec2 corner = glm::ivec2(square.x, square.z) * side - glm::ivec2(tile.x, tile.z) * chunk_size;
    for (int index = 0; index < std::ssize(summary.cells); ++index) {
        if (const glm::ivec2 cell = corner + glm::ivec2(index % side, index / side); FarColumns::has(cell, 1)) {
            cells[FarColumns::slot(cell)] = summary.cells[index];
        }
    }
    const auto [first, last] = FarEdits::reach_of(tile);
    for (FarLamp lamp : summary.lamps) {
        lamp.position = lamp.position + glm::ivec3(square.first().x, 0, square.first().z) * chunk_size;
        if (const ChunkPos at = chunk_of(lamp.position);
            first.x <= at.x && at.x <= last.x && first.z <= at.z && at.z <= last.z) {
            lamps.push_back(lamp);
        }
    }
}

}  // namespace

void FarEdits::forget(ChunkPos column) {
    const std::lock_guard lock(mutex_);
    for (int level = 1; level <= coarsest_summary; ++level) {
        kept_.forget(SummarySquare::around(column, level));
    }
}

std::array<ChunkPos, 2> FarEdits::reach_of(TilePos tile) {
    return {chunk_of(tile.corner_of({-1, -1})),
            chunk_of(tile.corner_of({chunk_size + 1, chunk_size + 1}) + glm::ivec3(-1, 0, -1))};
}

bool FarEdits::apply(std::span<const EditedChunk> own, std::chrono::steady_clock::time_point deadline,
                     FarColumns& columns, std::vector<FarLamp>& lamps) {
    const TilePos tile = columns.tile();
    const auto [first, last] = reach_of(tile);
    if (own.empty() && (!source_ || !source_->has_edits(first, last))) {
        return true;
    }
    OwnColumns own_columns;
    for (const EditedChunk& chunk : own) {
        own_columns[{chunk.position.x, 0, chunk.position.z}].push_back(chunk);
    }
    std::vector<SummarySquare> squares;
    const SummarySquare low = SummarySquare::around(first, tile.level);
    const SummarySquare high = SummarySquare::around(last, tile.level);
    for (SummarySquare square = low; square.x <= high.x; ++square.x) {
        for (square.z = low.z; square.z <= high.z; ++square.z) {
            squares.push_back(square);
        }
    }

    const std::vector<SummaryRef> summaries = summaries_of(squares, own_columns, deadline);
    TileTallies cells(FarColumns::side * FarColumns::side);
    for (std::size_t index = 0; index < squares.size(); ++index) {
        if (summaries[index]) {
            take_from(*summaries[index], squares[index], tile, cells, lamps);
        }
    }
    FarColumns::for_each_cell(1,
                              [&](glm::ivec2 cell) { uncover(cells[FarColumns::slot(cell)], tile, columns.at(cell)); });
    FarColumns::for_each_cell(1, [&](glm::ivec2 cell) { dig(cells[FarColumns::slot(cell)], cell, columns); });
    FarColumns::for_each_cell(
        1, [&](glm::ivec2 cell) { place(cells[FarColumns::slot(cell)], tile.stride(), columns.at(cell)); });
    return std::ranges::count(summaries, nullptr) == 0;
}

std::vector<SummaryRef> FarEdits::summaries_of(std::span<const SummarySquare> squares, const OwnColumns& own,
                                               Deadline deadline) {
    std::vector<SummaryRef> summaries(squares.size());
    std::vector<SummarySquare> missing;
    std::vector<std::pair<std::size_t, SummaryCache<EditSummary>::Ticket>> claims;  // an index into `squares` for each
    for (std::size_t index = 0; index < squares.size(); ++index) {
        const SummarySquare square = squares[index];
        if (has_in_columns(own, square.first(), square.last())) {
            summaries[index] = summary_with_own(square, own, deadline);
            continue;
        }
        const std::lock_guard lock(mutex_);
        summaries[index] = source_ ? kept_.find(square) : std::make_shared<const EditSummary>();
        if (!summaries[index]) {
            missing.push_back(square);
            claims.emplace_back(index, kept_.reserve(square));
        }
    }
    for (std::size_t next = 0; next < missing.size();) {
        const std::vector<SummaryRef> read = source_->summaries(std::span(missing).subspan(next), deadline);
        if (read.empty() && std::chrono::steady_clock::now() >= deadline) {
            break;
        }
        const std::lock_guard lock(mutex_);
        for (const SummaryRef& summary : read) {
            const auto [index, ticket] = claims[next++];
            summaries[index] = summary;
            kept_.put(squares[index], ticket, summary, summary->memory_bytes());
        }
    }
    return summaries;
}

SummaryRef FarEdits::summary_with_own(SummarySquare square, const OwnColumns& own, Deadline deadline) {
    const auto read_column = [&](ChunkPos column) {
        std::vector<EditedChunk> chunks;
        if (source_) {
            chunks = source_->edits_in(whole_column(column));
        }
        if (const auto found = own.find(column); found != own.end()) {
            lay_over(chunks, found->second);
        }
        return chunks;
    };
    return summarise(square, read_column, [&](SummarySquare quarter) {
        return summaries_of({&quarter, 1}, own, deadline).front();
    });
}

}  // namespace fieldstone::world

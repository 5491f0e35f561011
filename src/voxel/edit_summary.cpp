#include "voxel/edit_summary.h"

#include <utility>

#include "voxel/edit_source.h"
#include "voxel/lamp_summary.h"
#include "voxel/shapes/shaped_blocks.h"

namespace fieldstone {
namespace {

/// How much of a layer of a wide column one kind of block takes.
struct BlockShare {
    Block block;
    std::int64_t area = 0;
};

/// Puts layers on top of a wide column's tallies. `shares` names each block once.
void add_layers(Tallies& tallies, Extent heights, std::span<const BlockShare> shares) {
    const auto is_less = [](const BlockShare& a, const BlockShare& b) {
        return std::tuple(a.block.is_solid(), a.area, b.block) < std::tuple(b.block.is_solid(), b.area, a.block);
    };
    Tally tally{heights, std::ranges::max_element(shares, is_less)->block};
    for (const auto& [block, area] : shares) {
        tally.area += block.is_solid() == tally.block.is_solid() ? area : 0;
    }
    if (!tallies.empty() && tallies.back().heights.high == heights.low && tallies.back().block == tally.block &&
        tallies.back().area == tally.area) {
        tallies.back().heights.high = heights.high;
    } else {
        tallies.push_back(tally);
    }
}

/// Counts the blocks of one chunk. Buildings repeat their layers and rows, and each run of equal ones is counted once.
class ChunkTallier {
public:
    ChunkTallier(const Chunk& edits, int level) : edits_(edits), stride_(1 << level) {
        std::ranges::transform(edits.palette(), std::back_inserter(kinds_), kind_of);
        std::sort(kinds_.begin(), kinds_.end());
        kinds_.erase(std::unique(kinds_.begin(), kinds_.end()), kinds_.end());
        for (const Block block : edits.palette()) {
            const auto kind = std::lower_bound(kinds_.begin(), kinds_.end(), kind_of(block));
            slots_.push_back(static_cast<int>(kind - kinds_.begin()));
        }
        areas_.resize(kinds_.size());
    }

    /// `cells` starts with the chunk's first wide column, and has `side` of them in a row.
    void add_to(std::span<Tallies> cells, int side, int bottom) {
        for (int y = 0, end = 0; y < chunk_size; y = end) {
            end = end_of_repeats(row_index(y, 0), chunk_size, chunk_area) / chunk_size;
            for (int z = 0; z < chunk_size / stride_; ++z) {
                read_rows(row_index(y, z * stride_));
                for (int x = 0; x < chunk_size / stride_; ++x) {
                    tally(x * stride_, {bottom + y, bottom + end}, cells[z * side + x]);
                }
            }
        }
    }

private:
    struct Rows {
        RowIndices indices;
        int count = 0;
    };

    static Block kind_of(Block block) {
        return block == as_generated ? block : block.is_plant() ? blocks::air : shapes::cube_for(block);
    }

    /// The first row before `limit` at which the `count` rows from `first` on no longer repeat, or else `limit`.
    [[nodiscard]] int end_of_repeats(int first, int count, int limit) const {
        int end = first + count;
        const auto repeats = [&](const ChunkMask& plane) {
            return std::equal(plane.begin() + first, plane.begin() + first + count, plane.begin() + end);
        };
        while (end < limit && std::ranges::all_of(edits_.planes(), repeats)) {
            end += count;
        }
        return end;
    }

    /// Reads the rows of a layer that lie in one row of wide columns.
    void read_rows(int first) {
        rows_.clear();
        for (int row = first; row < first + stride_; row += rows_.back().count) {
            rows_.push_back({edits_.indices_in(row), end_of_repeats(row, 1, first + stride_) - row});
        }
    }

    void tally(int first_x, Extent heights, Tallies& tallies) {
        met_.clear();
        for (const auto& [indices, count] : rows_) {
            for (int x = first_x; x < first_x + stride_; ++x) {
                const int slot = slots_[indices[x]];
                if (areas_[slot] == 0) {
                    met_.push_back(slot);
                }
                areas_[slot] += count;
            }
        }
        shares_.clear();
        for (const int slot : met_) {
            if (const int area = std::exchange(areas_[slot], 0); kinds_[slot] != as_generated) {
                shares_.push_back({kinds_[slot], area});
            }
        }
        if (!shares_.empty()) {
            add_layers(tallies, heights, shares_);
        }
    }

    const Chunk& edits_;
    int stride_;
    std::vector<Block> kinds_;  ///< what the chunk's blocks count as, by slot
    std::vector<int> slots_;    ///< by palette index
    std::vector<int> areas_;    ///< by slot; all 0 between two calls of `tally`
    std::vector<int> met_;      ///< the slots that have an area
    std::vector<Rows> rows_;
    std::vector<BlockShare> shares_;
};

/// The tallies of four wide columns as those of one, by a sweep from the bottom up.
Tallies joined(std::array<std::span<const Tally>, 4> parts) {
    constexpr int above_all = std::numeric_limits<int>::max();
    Tallies whole;
    for (Extent heights{0, std::numeric_limits<int>::min()}; heights.high != above_all;) {
        heights = {heights.high, above_all};
        std::array<BlockShare, 4> shares;
        std::size_t count = 0;
        for (std::span<const Tally>& part : parts) {
            part = part.subspan(!part.empty() && part.front().heights.high == heights.low ? 1 : 0);
            if (part.empty() || part.front().heights.low > heights.low) {
                heights.high = std::min(heights.high, part.empty() ? above_all : part.front().heights.low);
                continue;
            }
            const Tally& tally = part.front();
            auto* const same = std::ranges::find(shares.data(), shares.data() + count, tally.block, &BlockShare::block);
            count += same == shares.data() + count ? 1 : 0;
            *same = {tally.block, same->area + tally.area};
            heights.high = std::min(heights.high, tally.heights.high);
        }
        if (count > 0) {
            add_layers(whole, heights, {shares.data(), count});
        }
    }
    return whole;
}

/// Adds the lamps of a part of a square, which begins `offset` chunks from the square's corner.
void add_lamps(const std::vector<FarLamp>& lamps, glm::ivec3 offset, EditSummary& summary) {
    for (FarLamp lamp : lamps) {
        lamp.position = lamp.position + offset * chunk_size;
        summary.lamps.push_back(lamp);
    }
}

void add_column(std::span<const EditedChunk> chunks, glm::ivec3 offset, SummarySquare square, EditSummary& summary) {
    const int side = square.side();
    const int first_cell = (offset.z * side + offset.x) * (chunk_size >> square.level);
    for (const EditedChunk& chunk : chunks) {
        if (chunk.edits) {
            summary.cells.resize(side * side);
            ChunkTallier(*chunk.edits, square.level)
                .add_to(std::span(summary.cells).subspan(first_cell), side, origin_of(chunk.position).y);
        }
    }
    add_lamps(summarise_lamps(chunks, square.level), offset, summary);
}

void add_quarter(const EditSummary& part, int quarter, SummarySquare square, EditSummary& summary) {
    const int side = square.side();
    const int half = side / 2;
    for (int index = 0; index < half * half && !part.cells.empty(); ++index) {
        const int x = index % half;
        const int z = index / half;
        const Tallies* const corner = &part.cells[2 * (z * side + x)];
        summary.cells.resize(side * side);
        summary.cells[(quarter / 2 * half + z) * side + quarter % 2 * half + x] =
            joined({corner[0], corner[1], corner[side], corner[side + 1]});
    }
    add_lamps(part.lamps, square.quarter(quarter).first() - square.first(), summary);
}

}  // namespace

std::size_t EditSummary::memory_bytes() const {
    std::size_t bytes = cells.capacity() * sizeof(Tallies) + lamps.capacity() * sizeof(FarLamp);
    for (const Tallies& tallies : cells) {
        bytes += tallies.capacity() * sizeof(Tally);
    }
    return bytes;
}

SummaryRef summarise(SummarySquare square, const ColumnReader& read_column, const QuarterReader& read_quarter) {
    const auto summary = std::make_shared<EditSummary>();
    if (square.level <= first_wide_summary) {
        for (ChunkPos column = square.first(); column.x <= square.last().x; ++column.x) {
            for (column.z = square.first().z; column.z <= square.last().z; ++column.z) {
                add_column(read_column(column), column - square.first(), square, *summary);
            }
        }
        return summary;
    }
    for (int quarter = 0; quarter < 4; ++quarter) {
        const SummaryRef part = read_quarter(square.quarter(quarter));
        if (!part) {
            return nullptr;
        }
        add_quarter(*part, quarter, square, *summary);
    }
    return summary;
}

}  // namespace fieldstone

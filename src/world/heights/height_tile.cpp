#include "world/heights/height_tile.h"

#include <algorithm>

#include "voxel/shapes/shaped_blocks.h"

namespace fieldstone::world {
namespace {

/// Sums up the runs of a column that give shade, which are added from the top down.
class Outliner {
public:
    void add(Extent run) {
        if (lowest_.is_empty() || run.high >= lowest_.low) {
            lowest_ = {run.low, lowest_.is_empty() ? run.high : lowest_.high};
            highest_ = gap_.is_empty() ? lowest_ : highest_;
            return;
        }
        // Caves below the first thick run do not count, or a tree above a cave would be a pillar.
        has_met_ground_ = has_met_ground_ || (!gap_.is_empty() && lowest_.size() >= thick);
        if (const Extent gap{run.high, lowest_.low}; !has_met_ground_ && gap.size() > gap_.size()) {
            gap_ = gap;
        }
        lowest_ = run;
    }

    /// `bottom` is the lowest height that was looked at. What does not come near it floats.
    [[nodiscard]] ColumnHeights outline(int bottom, int cover) const {
        if (highest_.is_empty()) {
            return {.cover = cover};
        }
        if (lowest_.low > bottom + highest_cave) {
            return {ColumnHeights::none, highest_.low, highest_.high, cover};
        }
        return gap_.is_empty() ? ColumnHeights{.ground = highest_.high, .cover = cover}
                               : ColumnHeights{gap_.low, gap_.high, highest_.high, cover};
    }

private:
    static constexpr int thick = 8;
    static constexpr int highest_cave = 24;

    Extent highest_;
    Extent lowest_;
    Extent gap_;  ///< the widest
    bool has_met_ground_ = false;
};

bool stops_rain(Block block) {
    return block.is_liquid() || (block.is_solid() && block.kind() != Block::Kind::foliage);
}

bool has_closed_top(Block block) {
    return block.is_dense() || shapes::closes(block, Face::pos_y);
}

bool has_closed_bottom(Block block) {
    return block.is_shaped() && shapes::closes(block, Face::neg_y);
}

/// Goes down through a column of chunks, and looks only at the cells in which a layer differs from the one above.
class ChunkScanner {
public:
    /// A slab or a carpet shades as the block below it would, so that it does not lie in its own shadow.
    void add(const Chunk& chunk, int bottom) {
        chunk.select(has_closed_top, closed_tops_);
        chunk.select(has_closed_bottom, closed_bottoms_);
        chunk.select(stops_rain, covers_);
        for (int y = chunk_size - 1; y >= 0; --y) {
            for (int z = 0; z < chunk_size; ++z) {
                const int row = row_index(y, z);
                add_row(z, bottom + y + 1, closed_tops_[row] | std::exchange(from_above_[z], closed_bottoms_[row]));
                for_each_bit(covers_[row] & ~is_covered_[z], [&](int x) { at(x, z).cover = bottom + y + 1; });
                is_covered_[z] |= covers_[row];
            }
        }
    }

    /// Notes the cells that give shade below a plane.
    void add_row(int z, int plane, RowMask shading) {
        for_each_bit(shading & ~is_in_run_[z], [&](int x) { at(x, z).run_top = plane; });
        for_each_bit(is_in_run_[z] & ~shading, [&](int x) { at(x, z).outliner.add({plane, at(x, z).run_top}); });
        is_in_run_[z] = shading;
    }

    [[nodiscard]] ColumnHeights outline(int index, int bottom) const {
        return cells_[index].outliner.outline(bottom, cells_[index].cover);
    }

private:
    struct Cell {
        Outliner outliner;
        int run_top = 0;
        int cover = ColumnHeights::none;
    };

    [[nodiscard]] Cell& at(int x, int z) { return cells_[z * chunk_size + x]; }

    std::vector<Cell> cells_ = std::vector<Cell>(chunk_area);
    std::array<RowMask, chunk_size> is_in_run_{};
    std::array<RowMask, chunk_size> is_covered_{};
    std::array<RowMask, chunk_size> from_above_{};
    ChunkMask closed_tops_{};
    ChunkMask closed_bottoms_{};
    ChunkMask covers_{};
};

}  // namespace

HeightTile::HeightTile(const FarColumns& columns, std::uint64_t serial)
    : position_(columns.tile()), serial_(serial), known_(columns.heights()) {
    FarColumns::for_each_cell(0, [&](glm::ivec2 cell) {
        Outliner outliner;
        int cover = ColumnHeights::none;
        const Column& column = columns.at(cell);
        std::for_each(column.rbegin(), column.rend(), [&](const Span& span) {
            const Extent heights = span.heights.within(known_);
            if (!heights.is_empty() && span.block.is_dense()) {
                outliner.add(heights);
            }
            cover = !heights.is_empty() && stops_rain(span.block) ? std::max(cover, heights.high) : cover;
        });
        set(cell.y * chunk_size + cell.x, outliner.outline(known_.low, cover));
    });
}

HeightTile::HeightTile(ChunkPos lowest, std::span<const ChunkRef> chunks, std::uint64_t serial)
    : position_{0, lowest.x, lowest.z},
      serial_(serial),
      known_(Extent{lowest.y, lowest.y + static_cast<int>(chunks.size())} * chunk_size) {
    const Chunk air;
    ChunkScanner scanner;
    for (int index = static_cast<int>(chunks.size()) - 1; index >= 0; --index) {
        scanner.add(chunks[index] ? *chunks[index] : air, known_.low + index * chunk_size);
    }
    for (int z = 0; z < chunk_size; ++z) {
        scanner.add_row(z, known_.low, 0);
    }
    for (int index = 0; index < chunk_area; ++index) {
        set(index, scanner.outline(index, known_.low));
    }
}

void HeightTile::set(int index, const ColumnHeights& heights) {
    const auto pack = [&](int height) {
        return static_cast<std::uint16_t>(height == ColumnHeights::none ? 0 : 1 + (height - known_.low) / step_);
    };
    columns_[index] = {pack(heights.ground), pack(heights.overhang_low), pack(heights.overhang_high),
                       pack(heights.cover)};
}

}  // namespace fieldstone::world

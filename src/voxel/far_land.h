#pragma once

#include <cstdlib>
#include <optional>
#include <span>
#include <vector>

#include "voxel/far_columns.h"

namespace fieldstone {

/// A distant tree, which is drawn as its outline instead of as columns.
struct FarTree {
    BlockPos ground;  ///< the block under the trunk
    Extent crown;     ///< the heights of the leaves
    float radius = 0;
    bool is_pointed = false;
    Block leaves;
};

/// What a tile's columns were before any edits and trees, so that land can be told from what stands on it.
class FarLand {
public:
    static constexpr std::size_t cells = std::size_t{FarColumns::side} * FarColumns::side;

    /// The highest top in each cell, by its slot. That top is the nearest to any height above the cell's limit.
    struct Summits {
        static constexpr int no_top = std::numeric_limits<int>::max();  ///< the limit of a cell without ground

        Summits() { limits.fill(no_top); }

        std::array<int, cells> tops{};
        std::array<int, cells> limits{};
    };

    /// Starts over with the solid blocks of some columns, and no trees.
    void note(const FarColumns& columns, bool may_slope);

    /// The runs of solid heights in a cell of the tile or its rim, lowest first.
    [[nodiscard]] std::span<const Extent> ground(glm::ivec2 cell) const {
        const int slot = FarColumns::slot(cell);
        return std::span(runs_).subspan(starts_[slot], starts_[slot + 1] - starts_[slot]);
    }

    /// The top of the run that ends nearest to a height; nothing if the cell has no ground.
    [[nodiscard]] std::optional<int> top_near(glm::ivec2 cell, int height) const {
        if (const int slot = FarColumns::slot(cell); height > summits_.limits[slot]) {
            return summits_.tops[slot];
        }
        const std::span<const Extent> runs = ground(cell);
        if (runs.empty()) {
            return std::nullopt;
        }
        int nearest = runs.front().high;
        for (const Extent run : runs.subspan(1)) {
            nearest = std::abs(run.high - height) < std::abs(nearest - height) ? run.high : nearest;
        }
        return nearest;
    }

    [[nodiscard]] const Summits& summits() const { return summits_; }

    /// Whether the land may be drawn as slopes instead of steps.
    [[nodiscard]] bool may_slope() const { return may_slope_; }

    /// Sets the trees, which must stand in the tile.
    void set_trees(TilePos tile, std::vector<FarTree> trees);
    [[nodiscard]] std::span<const FarTree> trees() const { return trees_; }

    /// The share of the ground that lies under crowns, in the tile's cells from `low` to `high`.
    [[nodiscard]] float tree_cover(glm::ivec2 low, glm::ivec2 high) const;

private:
    std::vector<Extent> runs_;                       ///< of one cell after another
    std::array<std::uint32_t, cells + 1> starts_{};  ///< where the runs of each cell start
    Summits summits_;
    std::vector<FarTree> trees_;
    std::vector<float> cover_;  ///< the area of the crowns that stand in each cell, in cells
    bool may_slope_ = false;
};

/// The cell of a tile that a block is in or over.
[[nodiscard]] inline glm::ivec2 cell_under(TilePos tile, BlockPos block) {
    const BlockPos corner = tile.corner_of({0, 0});
    return {(block.x - corner.x) >> tile.level, (block.z - corner.z) >> tile.level};
}

/// The block that a column has at a height.
[[nodiscard]] inline Block block_at_height(const Column& column, int height) {
    if (column.empty() || height >= column.back().heights.high) {
        return blocks::air;
    }
    Block found = blocks::air;
    for (const Span& span : column) {
        found = span.heights.contains(height) ? span.block : found;
    }
    return found;
}

}  // namespace fieldstone

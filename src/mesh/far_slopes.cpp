#include "mesh/far_slopes.h"

#include <algorithm>
#include <bit>
#include <cstdlib>

namespace fieldstone::mesh {
namespace {

// These limits are in the units of `Lifts`.
constexpr int steepest_slope = 14;
constexpr int furthest_anchor = 12;
constexpr int lowest_wall = 7;  ///< a step that is at least this high may be a wall

/// The cell that has a corner of the grid as its own corner `index`.
glm::ivec2 cell_around(glm::ivec2 corner, int index) {
    return corner - glm::ivec2(index % 2, index / 2);
}

/// The heights of the opaque blocks and leaves of a column that are joined to the block at a height.
Extent solid_around(const Column& column, int height) {
    Extent run;
    for (const Span& span : column) {
        if (span.block.is_dense() && !run.is_empty() && run.high == span.heights.low) {
            run.high = span.heights.high;
        } else if (span.block.is_dense() && span.heights.low <= height) {
            run = span.heights;
        }
    }
    return run.contains(height) ? run : Extent();
}

/// Whether a tall step is a wall: it lies between two level sides, or it cuts through strata, which a slope would
/// smear.
bool is_wall(std::span<const int> heights, std::span<const Block> tops) {
    const auto [low, high] = std::ranges::minmax(heights);
    const auto is_alone = [&](Block block) { return std::ranges::count(tops, block) == 1; };
    return std::ranges::count(heights, low) + std::ranges::count(heights, high) == 4 ||
           (tops.size() > 2 && std::ranges::count_if(tops, is_alone) >= 2);
}

}  // namespace

void FarSlopes::fit(const FarColumns& columns, const FarLand& land, glm::ivec2 first_cell, Extent heights) {
    columns_ = &columns;
    first_ = first_cell;
    heights_ = heights;
    step_ = columns.tile().stride() / Lifts::per_stride;
    if (!land.may_slope() || columns.tile().level < first_level) {
        tops_.fill(std::nullopt);
        return;
    }
    step_bits_ = std::countr_zero(static_cast<unsigned>(step_));
    for (int z = -1; z < width - 1; ++z) {
        for (int x = -1; x < width - 1; ++x) {
            tops_[slot(first_ + glm::ivec2(x, z))] = find_top(land, first_ + glm::ivec2(x, z));
        }
    }
    for (int z = 0; z < width - 1; ++z) {
        for (int x = 0; x < width - 1; ++x) {
            join(land, first_ + glm::ivec2(x, z));
        }
    }
}

/// Land that a shore or a floor has raised by up to one step is still land.
std::optional<FarSlopes::Top> FarSlopes::find_top(const FarLand& land, glm::ivec2 cell) const {
    std::optional<int> base;
    for (const Extent run : land.ground(cell)) {
        base = heights_.contains(run.high - 1) ? run.high : base;
    }
    if (!base) {
        return std::nullopt;
    }
    const Column& column = columns_->at(cell);
    const Extent solid = solid_around(column, *base - 1);
    if (solid.is_empty() || solid.high > std::min(*base + step_, heights_.high) ||
        block_at_height(column, solid.high) != blocks::air) {
        return std::nullopt;
    }
    Top top{solid, *base, block_at_height(column, solid.high - 1)};
    top.lifts.corners.fill(solid.high > *base ? 1 : 0);
    top.heights.fill(std::min(solid.high > *base ? *base + step_ : *base, heights_.high));
    return top;
}

/// The height that a corner should have for the sake of the columns around it that have no top here: the level of
/// water, or the border beyond which their land ends.
std::optional<int> FarSlopes::anchor_at(const FarLand& land, glm::ivec2 corner) const {
    std::optional<int> water;
    std::optional<int> border;
    for (int index = 0; index < 4; ++index) {
        const glm::ivec2 cell = cell_around(corner, index);
        if (top_of(cell) != nullptr) {
            continue;
        }
        for (const Span& span : columns_->at(cell)) {
            if (span.block.is_liquid() && heights_.contains(span.heights.high - 1)) {
                water = std::max(span.heights.high, water.value_or(heights_.low));
            }
        }
        const auto is_land = [&](int height) {
            return std::ranges::any_of(land.ground(cell), [&](Extent run) { return run.contains(height); });
        };
        if (is_land(heights_.high)) {
            border = heights_.high;
        } else if (!is_land(heights_.low)) {
            border = heights_.low;
        }
    }
    return water ? water : border;
}

void FarSlopes::join(const FarLand& land, glm::ivec2 corner) {
    std::array<int, 4> bases{};
    std::array<Block, 4> paints{};
    int count = 0;
    int sum = 0;
    int thinnest = heights_.low - 1;  // the highest underside, which the corner must stay above
    for (int index = 0; index < 4; ++index) {
        if (const Top* const top = top_of(cell_around(corner, index))) {
            paints[count] = top->block;
            sum += bases[count++] = top->base - heights_.low;
            thinnest = top->solid.low > heights_.low ? std::max(thinnest, top->solid.low) : thinnest;
        }
    }
    if (count == 0) {
        return;
    }
    const std::span<const int> joined = std::span(bases).first(count);
    const auto [low, high] = std::ranges::minmax(joined);
    const auto is_off_grid = [&, from = low](int base) { return ((base - from) & (step_ - 1)) != 0; };
    const bool is_step_of_wall = high - low >= lowest_wall * step_ && is_wall(joined, std::span(paints).first(count));
    if (high - low > steepest_slope * step_ || is_step_of_wall || std::ranges::any_of(joined, is_off_grid)) {
        return;
    }
    // The mean is rounded to no finer a grid than the columns have, so that a low step makes a slope of one column.
    const int grid = columns_->tile().level < 4 ? 2 * step_ : step_;
    int height = low + (2 * (sum - count * low) + count * grid) / (2 * count * grid) * grid;
    if (const std::optional<int> anchor = count < 4 ? anchor_at(land, corner) : std::nullopt) {
        const int wanted = *anchor - heights_.low;
        const int steps = wanted == 0 ? floor_divide(-low, step_) : -floor_divide(low - wanted, step_);
        const bool is_near = std::max(wanted - low, high - wanted) <= furthest_anchor * step_;
        height = is_near ? low + steps * step_ : height;
    }
    height += heights_.low;
    for (int index = 0; index < 4 && std::max(height, heights_.low) > thinnest; ++index) {
        if (std::optional<Top>& top = tops_[slot(cell_around(corner, index))]) {
            top->lifts.corners[index] = static_cast<std::int8_t>((height - top->base) >> step_bits_);
            top->heights[index] = std::clamp(height, heights_.low, heights_.high);
        }
    }
}

const Column& FarSlopes::side_of(glm::ivec2 cell, int side, Column& scratch) const {
    const Column& column = columns_->at(cell);
    const Top* const top = top_of(cell);
    if (top == nullptr) {
        return column;
    }
    const int height = top->edge(side).low;
    const int end = top->solid.high;
    if (height == end) {
        return column;
    }
    scratch = column;
    insert_span(scratch, height > end ? Span{{end, height}, block_at_height(column, end - 1)}
                                      : Span{{height, end}, blocks::air});
    return scratch;
}

Lifts FarSlopes::gable_of(glm::ivec2 cell, int side) const {
    const auto [first, second] = ends_of(side);
    const auto& lifts = top_of(cell)->lifts.corners;
    const std::int8_t lower = std::min(lifts[first], lifts[second]);
    return {{lower, lower, lifts[first], lifts[second]}};
}

bool FarSlopes::is_gable_covered(glm::ivec2 cell, int side) const {
    const Top& top = *top_of(cell);
    const Extent heights = top.edge(side);
    const Top* const other = top_of(cell + sideways[side]);
    if (other == nullptr) {
        return solid_around(columns_->at(cell + sideways[side]), heights.low).covers(heights);
    }
    const auto [first, second] = ends_of(side);
    const auto [its_first, its_second] = ends_of(side ^ 1);
    return other->solid.low <= heights.low && other->heights[its_first] >= top.heights[first] &&
           other->heights[its_second] >= top.heights[second];
}

}  // namespace fieldstone::mesh

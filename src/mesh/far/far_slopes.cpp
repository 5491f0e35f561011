#include "mesh/far/far_slopes.h"

#include <algorithm>
#include <bit>
#include <cstdlib>

#include "base/wide_vectors.h"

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

void FarSlopes::fit(const FarColumns& columns, const FarOutlines& outlines, const FarLand& land,
                    const BrickGrid& brick) {
    columns_ = &columns;
    outlines_ = &outlines;
    brick_ = brick;
    tops_.exists.fill(0);
    if (!land.may_slope() || columns.tile().level < first_level) {
        return;
    }
    step_ = columns.tile().stride() / Lifts::per_stride;
    step_bits_ = std::countr_zero(static_cast<unsigned>(step_));
    brick.for_each_cell([&](glm::ivec2 cell, int slot) {
        if (const Outline& outline = outlines.at(cell); !outline.is_plain) {
            find_top(land, cell, slot);
        } else if (outline.water == outline.ground && brick.heights.contains(outline.ground - 1)) {
            set_top(slot, {columns.heights().low - 1, outline.ground}, outline.ground, outline.top);
        }
    });
    if (shortcuts_ == Shortcuts::on) {
        with_wide_vectors([&] { join_gentle_corners(); });
    } else {
        joints_.fill(undecided);
    }
    for (int z = 0; z <= BrickGrid::cells; ++z) {
        for (int x = 0; x <= BrickGrid::cells; ++x) {
            const glm::ivec2 corner = brick.first + glm::ivec2(x, z);
            if (int& joint = joints_[brick.slot(corner)]; joint == undecided) {
                joint = join(land, corner);
            }
        }
    }
    with_wide_vectors([&] { lift_tops(); });
}

/// Land that a shore or a floor has raised by up to one step is still land.
void FarSlopes::find_top(const FarLand& land, glm::ivec2 cell, int slot) {
    std::optional<int> base;
    for (const Extent run : land.ground(cell)) {
        base = brick_.heights.contains(run.high - 1) ? run.high : base;
    }
    if (!base) {
        return;
    }
    const Column& column = columns_->at(cell);
    const Extent solid = solid_around(column, *base - 1);
    if (!solid.is_empty() && solid.high <= std::min(*base + step_, brick_.heights.high) &&
        block_at_height(column, solid.high) == blocks::air) {
        set_top(slot, solid, *base, block_at_height(column, solid.high - 1));
    }
}

void FarSlopes::set_top(int slot, Extent solid, int base, Block block) {
    tops_.exists[slot] = 1;
    tops_.low[slot] = solid.low;
    tops_.high[slot] = solid.high;
    tops_.base[slot] = base;
    tops_.block[slot] = block;
}

/// Does what `join` would for the corners that have no top, or four deep ones that are too close to be a wall.
void FarSlopes::join_gentle_corners() {
    const int bottom = brick_.heights.low;
    const Extent heights = brick_.heights;
    const int step = step_;
    const int bits = grid_bits();
    BrickGrid::Of<> rises;  // from the brick's bottom to a deep top; 0 for a thin top, and -1 for none
    for (int slot = 0; slot < BrickGrid::area; ++slot) {
        const int rise = (clamped(tops_.base[slot], heights) - bottom) * static_cast<int>(tops_.low[slot] <= bottom);
        rises[slot] = rise | (tops_.exists[slot] - 1);
    }
    for (int slot = BrickGrid::first_inner; slot < BrickGrid::area; ++slot) {
        const int a = rises[slot];
        const int b = rises[slot - 1];
        const int c = rises[slot - BrickGrid::width];
        const int d = rises[slot - BrickGrid::width - 1];
        const int low = std::min(std::min(a, b), std::min(c, d));
        const int high = std::max(std::max(a, b), std::max(c, d));
        const int off_grid = ((a - low) | (b - low) | (c - low) | (d - low)) & (step - 1);
        const int mean = low + ((a + b + c + d - 4 * low + (2 << bits)) >> (bits + 2) << bits);
        const int other = high < 0 ? unjoined : undecided;
        const int faults = off_grid | static_cast<int>(low <= 0) | static_cast<int>(high - low >= lowest_wall * step);
        joints_[slot] = faults == 0 ? bottom + mean : other;
    }
}

/// The height that a corner should have for the sake of the columns around it that have no top here: the level of
/// water, or the border beyond which their land ends.
std::optional<int> FarSlopes::anchor_at(const FarLand& land, glm::ivec2 corner) const {
    const Extent heights = brick_.heights;
    std::optional<int> water;
    std::optional<int> border;
    for (int index = 0; index < 4; ++index) {
        const glm::ivec2 cell = cell_around(corner, index);
        if (tops_.has(brick_.slot(cell))) {
            continue;
        }
        const auto note_water = [&](int end) {
            water = heights.contains(end - 1) ? std::max(end, water.value_or(heights.low)) : water;
        };
        const Outline& outline = outlines_->at(cell);
        if (!outline.is_plain) {
            for (const Span& span : columns_->at(cell)) {
                note_water(span.block.is_liquid() ? span.heights.high : heights.low);
            }
        } else if (outline.water > outline.ground) {
            note_water(outline.water);
        }
        const auto is_land = [&](int height) {
            const auto holds = [&](Extent run) { return run.contains(height); };
            return outline.is_plain ? height < outline.ground : std::ranges::any_of(land.ground(cell), holds);
        };
        if (is_land(heights.high)) {
            border = heights.high;
        } else if (!is_land(heights.low)) {
            border = heights.low;
        }
    }
    return water ? water : border;
}

/// Returns the height that the tops around a corner share there, or `unjoined`.
int FarSlopes::join(const FarLand& land, glm::ivec2 corner) const {
    const int bottom = brick_.heights.low;
    std::array<int, 4> bases{};
    std::array<Block, 4> paints{};
    int count = 0;
    int sum = 0;
    int thinnest = bottom - 1;  // the highest underside, which the corner must stay above
    for (int index = 0; index < 4; ++index) {
        if (const int slot = brick_.slot(cell_around(corner, index)); tops_.has(slot)) {
            paints[count] = tops_.block[slot];
            sum += bases[count++] = tops_.base[slot] - bottom;
            thinnest = tops_.low[slot] > bottom ? std::max(thinnest, tops_.low[slot]) : thinnest;
        }
    }
    if (count == 0) {
        return unjoined;
    }
    const std::span<const int> joined = std::span(bases).first(count);
    const auto [low, high] = std::ranges::minmax(joined);
    const auto is_off_grid = [&, from = low](int base) { return ((base - from) & (step_ - 1)) != 0; };
    const bool is_step_of_wall = high - low >= lowest_wall * step_ && is_wall(joined, std::span(paints).first(count));
    if (high - low > steepest_slope * step_ || is_step_of_wall || std::ranges::any_of(joined, is_off_grid)) {
        return unjoined;
    }
    const int grid = 1 << grid_bits();
    int height = low + (2 * (sum - count * low) + count * grid) / (2 * count * grid) * grid;
    if (const std::optional<int> anchor = count < 4 ? anchor_at(land, corner) : std::nullopt) {
        const int wanted = *anchor - bottom;
        const int steps = wanted == 0 ? -low >> step_bits_ : -((low - wanted) >> step_bits_);
        const bool is_near = std::max(wanted - low, high - wanted) <= furthest_anchor * step_;
        height = is_near ? low + steps * step_ : height;
    }
    return bottom + std::max(height, 0) > thinnest ? bottom + height : unjoined;
}

/// A corner that is not joined stays at its top's own height, rounded up to a whole step.
void FarSlopes::lift_tops() {
    const Extent heights = brick_.heights;
    const int step = step_;
    const int bits = step_bits_;
    BrickGrid::Of<> bases;
    BrickGrid::Of<> own_heights;
    for (int slot = 0; slot < BrickGrid::area; ++slot) {
        const int base = clamped(tops_.base[slot], heights);  // without a top, it is stale
        bases[slot] = base;
        own_heights[slot] = base + step * static_cast<int>(tops_.high[slot] > base);
    }
    for (int index = 0; index < 4; ++index) {
        BrickGrid::Of<> joints;
        std::copy_n(joints_.begin() + index % 2 + index / 2 * BrickGrid::width, BrickGrid::area, joints.begin());
        for (int slot = 0; slot < BrickGrid::area; ++slot) {
            const int own = own_heights[slot];
            const int height = joints[slot] <= undecided ? own : joints[slot];
            tops_.rises[index][slot] = (height - bases[slot]) >> bits;
            tops_.corners[index][slot] = clamped(height, heights);
        }
    }
}

const Column& FarSlopes::side_of(glm::ivec2 cell, int side, Column& scratch) const {
    const Column& column = columns_->at(cell);
    const int slot = brick_.slot(cell);
    const int height = tops_.edge(slot, side).low;
    const int end = tops_.high[slot];
    if (!tops_.has(slot) || height == end) {
        return column;
    }
    scratch = column;
    insert_span(scratch, height > end ? Span{{end, height}, tops_.block[slot]} : Span{{height, end}, blocks::air});
    return scratch;
}

Lifts FarSlopes::gable_of(glm::ivec2 cell, int side) const {
    const auto [first, second] = ends_of(side);
    const std::array lifts = tops_.lifts(brick_.slot(cell)).corners;
    const std::int8_t lower = std::min(lifts[first], lifts[second]);
    return {{lower, lower, lifts[first], lifts[second]}};
}

bool FarSlopes::is_gable_covered(glm::ivec2 cell, int side) const {
    const int slot = brick_.slot(cell);
    const int other = slot + BrickGrid::steps[side];
    const Extent heights = tops_.edge(slot, side);
    if (!tops_.has(other)) {
        return solid_around(columns_->at(cell + sideways[side]), heights.low).covers(heights);
    }
    const auto [first, second] = ends_of(side);
    const auto [its_first, its_second] = ends_of(side ^ 1);
    return tops_.low[other] <= heights.low && tops_.corners[its_first][other] >= tops_.corners[first][slot] &&
           tops_.corners[its_second][other] >= tops_.corners[second][slot];
}

}  // namespace fieldstone::mesh

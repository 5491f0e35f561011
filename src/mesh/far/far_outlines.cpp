#include "mesh/far/far_outlines.h"

#include <bit>

#include "mesh/far/far_sides.h"
#include "mesh/mesh.h"

namespace fieldstone::mesh {
namespace {

Outline outline_of(const FarColumns& columns, const FarLand& land, glm::ivec2 cell) {
    const Column& column = columns.at(cell);
    const std::span<const Extent> runs = land.ground(cell);
    const int bottom = columns.heights().low;
    if (runs.size() != 1 || column.empty() || std::max(runs[0].low, column.front().heights.low) >= bottom) {
        return {};
    }
    const std::size_t of_land = column.size() - (column.back().block == blocks::water ? 1 : 0);
    int end = column.front().heights.low;
    bool is_whole = of_land > 0;
    for (const Span& span : std::span(column).first(of_land)) {
        is_whole &= span.block.is_dense() && span.heights.low == end;
        end = span.heights.high;
    }
    const Extent last = column.back().heights;
    if (!is_whole || end != runs[0].high || last.low > end || columns.skyline(cell) > end) {
        return {};
    }
    return {.ground = end, .water = last.high, .top = column[of_land - 1].block, .is_plain = true};
}

}  // namespace

void FarOutlines::find(const FarColumns& columns, const FarLand& land) {
    FarColumns::for_each_cell(
        1, [&](glm::ivec2 cell) { outlines_[FarColumns::slot(cell)] = outline_of(columns, land, cell); });
}

std::vector<BrickContents> FarOutlines::survey(const FarColumns& columns, glm::ivec2 first) const {
    const int side = side_at(columns.tile().level);
    const Extent all = columns.heights();
    const int lit = lit_strides * columns.tile().stride();
    const int side_bits = std::countr_zero(static_cast<unsigned>(side));
    std::vector<BrickContents> bricks(all.size() / side);

    // Each mark counts up where it begins and down where it ends, so that a tall piece costs no more than a low one.
    std::vector<int> matter(bricks.size() + 1);
    std::vector<int> open(bricks.size() + 1);
    const auto mark = [&](Extent heights, std::vector<int>& counts) {
        if (heights = heights.within(all); !heights.is_empty()) {
            ++counts[(heights.low - all.low) >> side_bits];
            --counts[(heights.high - all.low + side - 1) >> side_bits];
        }
    };
    // The plain columns all reach the bottom, so only the highest and the lowest of them count.
    int highest = all.low;
    int lowest = all.high + 1;
    BrickGrid{first}.for_each_cell([&](glm::ivec2 cell, int /*slot*/) {
        const bool is_inside = (cell & -BrickGrid::cells) == first;
        if (is_corner(cell)) {
            return;
        }
        if (const Outline& outline = at(cell); outline.is_plain) {
            highest = is_inside ? std::max(highest, outline.water) : highest;
            lowest = std::min(lowest, outline.ground);
            return;
        }
        for_each_piece(columns.at(cell), {all.low - 1, all.high + 1}, [&](Extent piece, Block block) {
            mark(is_inside && block != blocks::air ? piece : Extent(), matter);
            mark(hides(block) ? Extent() : Extent{piece.low - lit, piece.high + 1}, open);
        });
    });
    mark({all.low, highest}, matter);
    mark(lowest <= all.high ? Extent{lowest - lit, all.high} : Extent(), open);
    for (std::size_t index = 0; index < bricks.size(); ++index) {
        bricks[index] = {matter[index] > 0, open[index] > 0};
        matter[index + 1] += matter[index];
        open[index + 1] += open[index];
    }
    return bricks;
}

}  // namespace fieldstone::mesh

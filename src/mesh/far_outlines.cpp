#include "mesh/far_outlines.h"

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

}  // namespace fieldstone::mesh

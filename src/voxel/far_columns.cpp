#include "voxel/far_columns.h"

#include <algorithm>

namespace fieldstone {

void splice_span(Column& column, const Span& span) {
    const auto [low, high] = span.heights;
    const auto first = std::ranges::partition_point(column, [at = low](const Span& s) { return s.heights.high < at; });
    const auto end = std::ranges::partition_point(column, [at = high](const Span& s) { return s.heights.low <= at; });

    // The new span and the remains of the spans that it touches, joined where they are alike.
    std::array<Span, 3> pieces;
    std::size_t count = 0;
    const auto add = [&](const Span& like, Extent heights) {
        if (heights.is_empty() || like.block == blocks::air) {
            return;
        }
        Span& last = pieces[count > 0 ? count - 1 : 0];
        if (count > 0 && last.goes_on_as(like, heights.low)) {
            last.heights.high = heights.high;
        } else {
            pieces[count++] = {heights, like.block, like.is_estimated};
        }
    };
    if (first != end) {
        add(*first, {first->heights.low, low});
    }
    add(span, span.heights);
    if (first != end) {
        add(end[-1], {high, end[-1].heights.high});
    }
    column.insert(column.erase(first, end), pieces.begin(), pieces.begin() + static_cast<std::ptrdiff_t>(count));
}

void FarColumns::reset(TilePos position, Extent heights) {
    tile_ = position;
    heights_ = heights;
    std::ranges::for_each(columns_, &Column::clear);
    skylines_.assign(columns_.size(), nothing_overhead);
}

}  // namespace fieldstone

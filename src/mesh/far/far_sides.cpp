#include "mesh/far/far_sides.h"

#include <algorithm>

#include "base/wide_vectors.h"

namespace fieldstone::mesh {

void FarSides::measure_column(const Column& column, Extent heights, int slot) {
    int opaque_end = heights.low;
    int wet_end = heights.low;
    int dry_end = heights.low;
    int end = heights.low;
    for (const Span& span : column) {
        const Extent piece = span.heights.within(heights);
        if (piece.is_empty()) {
            continue;
        }
        const bool is_water = span.block == blocks::water;
        const bool is_opaque = hides(span.block);
        opaque_end = is_opaque && piece.low == opaque_end ? piece.high : opaque_end;
        wet_end = (is_opaque || is_water) && piece.low == wet_end ? piece.high : wet_end;
        dry_end = is_water ? dry_end : piece.high;
        end = piece.high;
    }
    opaque_ends_[slot] = opaque_end;
    wet_ends_[slot] = wet_end;
    dry_ends_[slot] = dry_end;
    ends_[slot] = end;
}

/// A slope moves the end of its solid run to its edge. It can only lower what else hides, and raise what else shows.
/// The loop has no branches, so that it is vectorised.
template <int Side>
void FarSides::compare(const FarSlopes::Tops& tops) {
    constexpr std::array own_ends = FarSlopes::ends_of(Side);
    constexpr std::array next_ends = FarSlopes::ends_of(Side ^ 1);
    const auto flag = [](bool holds) { return static_cast<int>(holds); };
    BrickGrid::Of<> opens;
    for (int own = BrickGrid::first_inner; own < BrickGrid::end_of_inner; ++own) {
        const int next = own + BrickGrid::steps[Side];
        const Extent edge = tops.edge(own, Side);
        const int next_edge = tops.edge(next, Side ^ 1).low;
        const auto showing = [&](int end) {
            const int moved = end == tops.high[own] ? edge.low : std::max(end, edge.low);
            return tops.has(own) ? moved : end;
        };
        const auto hiding = [&](int end) {
            const int moved = end == tops.high[next] ? next_edge : std::min(end, next_edge);
            return tops.has(next) ? moved : end;
        };
        const int wall = flag(showing(dry_ends_[own]) > hiding(opaque_ends_[next])) |
                         flag(showing(ends_[own]) > hiding(wet_ends_[next]));
        const int uncovered = (1 - tops.exists[next]) | flag(tops.low[next] > edge.low) |
                              flag(tops.corners[next_ends[0]][next] < tops.corners[own_ends[0]][own]) |
                              flag(tops.corners[next_ends[1]][next] < tops.corners[own_ends[1]][own]);
        opens[own] = wall | (tops.exists[own] & flag(!edge.is_empty()) & uncovered);
    }
    for (int own = BrickGrid::first_inner; own < BrickGrid::end_of_inner; ++own) {
        open_sides_[own] |= opens[own] << Side;
    }
}

void FarSides::measure(const FarColumns& columns, const FarOutlines& outlines, const FarSlopes::Tops& tops,
                       const BrickGrid& brick) {
    const Extent heights = brick.heights;
    brick.for_each_cell([&](glm::ivec2 cell, int slot) {
        if (const Outline& outline = outlines.at(cell); outline.is_plain) {
            opaque_ends_[slot] = dry_ends_[slot] = clamped(outline.ground, heights);
            wet_ends_[slot] = ends_[slot] = clamped(outline.water, heights);
        } else {
            measure_column(columns.at(cell), heights, slot);
        }
    });
    open_sides_.fill(0);
    with_wide_vectors([&] {
        compare<0>(tops);
        compare<1>(tops);
        compare<2>(tops);
        compare<3>(tops);
    });
}

}  // namespace fieldstone::mesh

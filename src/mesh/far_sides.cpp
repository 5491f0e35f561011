#include "mesh/far_sides.h"

#include <algorithm>

namespace fieldstone::mesh {

FarSides::Heights FarSides::heights_of(const Column& column, Extent heights) {
    Heights found{heights.low, heights.low, heights.low, heights.low};
    for (const Span& span : column) {
        const Extent piece = span.heights.within(heights);
        if (piece.is_empty()) {
            continue;
        }
        const bool is_water = span.block == blocks::water;
        const bool is_opaque = hides(span.block);
        found.opaque_end = is_opaque && piece.low == found.opaque_end ? piece.high : found.opaque_end;
        found.wet_end = (is_opaque || is_water) && piece.low == found.wet_end ? piece.high : found.wet_end;
        found.dry_end = is_water ? found.dry_end : piece.high;
        found.end = piece.high;
    }
    return found;
}

/// A slope moves the end of its solid run to its edge. It can only lower what else hides, and raise what else shows.
void FarSides::measure(const FarColumns& columns, const FarSlopes& slopes, glm::ivec2 first_cell, Extent heights) {
    first_ = first_cell;
    for (int z = -1; z < width - 1; ++z) {
        for (int x = -1; x < width - 1; ++x) {
            const glm::ivec2 cell = first_cell + glm::ivec2(x, z);
            const Heights level = heights_of(columns.at(cell), heights);
            auto& sides = sides_[slot(cell)];
            const FarSlopes::Top* const top = slopes.top_of(cell);
            for (int side = 0; side < std::ssize(sides) && top != nullptr; ++side) {
                const int edge = top->edge(side).low;
                const auto hiding = [&](int end) { return end == top->solid.high ? edge : std::min(end, edge); };
                const auto showing = [&](int end) { return end == top->solid.high ? edge : std::max(end, edge); };
                sides[side] = {hiding(level.opaque_end), hiding(level.wet_end), showing(level.dry_end),
                               showing(level.end)};
            }
            if (top == nullptr) {
                sides.fill(level);
            }
        }
    }
}

}  // namespace fieldstone::mesh

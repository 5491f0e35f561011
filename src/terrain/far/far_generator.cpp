#include "terrain/far/far_generator.h"

#include <algorithm>
#include <array>
#include <bit>

namespace fieldstone::terrain {
namespace {

/// A quantum is a power of two.
int rounded(int value, int quantum) {
    return (value + (quantum >> 1)) & -quantum;
}

/// A few blocks of depth change the colour of shallow water, and dozens do not change that of deep water.
int rounded_depth(int depth, int quantum) {
    constexpr int opaque_depth = 32;
    if (depth < std::min(quantum, opaque_depth)) {
        return static_cast<int>(std::bit_floor(static_cast<unsigned>(depth + depth / 3)));
    }
    return std::max(rounded(depth, depth > opaque_depth ? 4 * quantum : quantum),
                    std::min(depth, opaque_depth) / 2 * 2);
}

}  // namespace

/// Heights are kept finer than widths: a hill that is low for its breadth would otherwise be flat.
int quantum_at(int level) {
    constexpr std::array first{1, 2, 2, 4};
    return level < std::ssize(first) ? first[level] : 1 << (level - 2);
}

Extent rounded_ground(Extent exact, int canopy, bool is_wet, int level, int sea_level) {
    const int quantum = quantum_at(level);
    const auto round = [&](int height) { return sea_level + rounded(height - sea_level, quantum); };
    Extent ground{round(exact.low), round(exact.high + canopy)};
    if (is_wet) {
        ground.high = exact.high < sea_level ? sea_level - rounded_depth(sea_level - exact.high, quantum)
                                             : std::min(ground.high, exact.high);
    }
    return ground.is_empty() ? exact : ground;
}

void find_skylines(const Sky& sky, FarColumns& columns) {
    FarColumns::for_each_cell(1, [&](glm::ivec2 cell) {
        for (const Span& span : columns.at(cell)) {
            if (sky.is_open && span.block.is_dense() && span.heights.low <= sky.ceiling) {
                columns.shade_below(cell, span.heights.high);
            }
        }
    });
}

}  // namespace fieldstone::terrain

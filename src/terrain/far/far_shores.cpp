#include "terrain/far/far_shores.h"

namespace fieldstone::terrain {
namespace {

bool is_wet(const Column& column) {
    return column.size() > 1 && column.back().block.is_liquid();
}

/// Calls `visit(wet, beside)` for each column under water and each column beside it that ends lower.
template <typename Visit>
void for_each_drop(FarColumns& columns, Visit visit) {
    FarColumns::for_each_cell(1, [&](glm::ivec2 cell) {
        Column& column = columns.at(cell);
        if (!is_wet(column)) {
            return;
        }
        for (const glm::ivec2 towards : sideways) {
            if (FarColumns::has(cell + towards, 1)) {
                Column& beside = columns.at(cell + towards);
                if (!beside.empty() && beside.back().heights.high < column.back().heights.high) {
                    visit(column, beside);
                }
            }
        }
    });
}

}  // namespace

// A column of the rim lacks a neighbour, and so may stay lower than in its own tile. That only leaves a hidden face.
void hold_water(FarColumns& columns, int slack) {
    for_each_drop(columns, [&](const Column& wet, Column& beside) {
        const int level = wet.back().heights.high;
        Span& shore = beside.back();
        if (shore.block.is_solid() && level - shore.heights.high <= slack) {
            shore.heights.high = level;
        }
    });
    for_each_drop(columns, [&](Column& wet, const Column& /*beside*/) {
        Extent& water = wet.back().heights;
        Extent& bed = wet[wet.size() - 2].heights;
        if (bed.high == water.low) {
            bed.high = water.low = water.high - 1;
        }
    });
}

}  // namespace fieldstone::terrain

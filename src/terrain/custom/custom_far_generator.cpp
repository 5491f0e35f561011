#include "terrain/custom/custom_far_generator.h"

#include <map>

namespace fieldstone::terrain {
namespace {

/// Lays one mass of ground. Its top block covers it as deep as a column is wide. Below that, each cube of that width
/// has the block that the exact spans have at its top.
void lay_mass(std::span<const Span> exact, Extent ground, int stride, Column& column) {
    const int skin = std::max(ground.high - stride, ground.low);
    int low = ground.low;
    for (const Span& span : exact) {
        if (const int high = std::min(span.heights.high & -stride, skin); span.block.is_solid() && high > low) {
            insert_span(column, {{low, high}, span.block});
            low = high;
        }
    }
    insert_span(column, {{low, ground.high}, exact.back().block});
}

}  // namespace

CustomFarGenerator::CustomFarGenerator(const GuardedGenerator& generator, const Sky& sky)
    : tracer_(generator, OnFailure::leave_air), sky_(sky), sea_level_(find_sea_level()) {}

/// The commonest top of the water in a grid around the origin.
int CustomFarGenerator::find_sea_level() {
    constexpr int spacing = 512;
    std::map<int, int> counts{{0, 0}};
    for_each_position({{-8, 0, -8}, {7, 0, 7}}, [&](BlockPos at) {
        const Column& column = tracer_.trace(at.x * spacing, at.z * spacing, {-2048, 2048});
        if (const Span* const water = highest_span(column, &Block::is_liquid)) {
            ++counts[water->heights.high];
        }
    });
    return std::ranges::max_element(counts, {}, &std::map<int, int>::value_type::second)->first;
}

void CustomFarGenerator::generate(FarColumns& columns) {
    const TilePos tile = columns.tile();
    const int margin = 2 * tile.stride();  // so that rounding moves no cut end into the tile's heights
    const Extent heights{columns.heights().low - margin, columns.heights().high + margin};
    FarColumns::for_each_cell(1, [&](glm::ivec2 cell) {
        const BlockPos middle = tile.middle_of(cell);
        simplify(tracer_.trace(middle.x, middle.z, heights), tile, columns.at(cell));
    });
    land_.note(columns, sky_.is_open);
}

/// Solid spans form one mass across any gap that is lower than a column is wide. Plants are left out.
void CustomFarGenerator::simplify(const Column& traced, TilePos tile, Column& column) const {
    const auto next_solid = [&](Column::const_iterator from) {
        return std::find_if(from, traced.end(), [](const Span& span) { return span.block.is_solid(); });
    };
    for (const Span& span : traced) {
        if (span.block.is_liquid()) {
            insert_span(column, span);
        }
    }
    for (auto first = next_solid(traced.begin()); first != traced.end();) {
        auto last = first;
        auto next = next_solid(first + 1);
        for (; next != traced.end() && next->heights.low - last->heights.high < tile.stride();
             next = next_solid(next + 1)) {
            last = next;
        }
        const Extent exact{first->heights.low, last->heights.high};
        const auto above = last + 1;
        const bool is_wet = above != traced.end() && above->block.is_liquid() && above->heights.low == exact.high;
        const Extent ground = rounded_ground(exact, /*canopy=*/0, is_wet, tile.level, sea_level_);
        if (is_wet) {
            insert_span(column, {{ground.high, exact.high}, above->block});
        }
        lay_mass({first, above}, ground, tile.stride(), column);
        first = next;
    }
}

}  // namespace fieldstone::terrain

#include "terrain/custom/custom_samplers.h"

#include <algorithm>

namespace fieldstone::terrain {
namespace {

/// Each named block is a group, and all colours are one, in which they blend.
ColumnPaint paint_of(const Span* span) {
    const Block block = span != nullptr ? span->block : blocks::stone;
    return {block, block.kind() == Block::Kind::coloured ? -1 : static_cast<int>(block.index())};
}

/// A generator cannot say where between two columns a border lies. The more of its neighbours a column agrees with, the
/// further off the border is taken to be, which rounds the steps of the grid.
Paints with_borders(Paints paints) {
    for (int cell = 0; cell < formula::layer_cells; ++cell) {
        float strangers = 0;
        for_each_neighbour(cell, [&](int other, glm::ivec2 step) {
            strangers += paints[other].group == paints[cell].group ? 0.0f : step.x * step.y == 0 ? 2.0f : 1.0f;
        });
        paints[cell].clearance = strangers == 0 ? paints[cell].clearance : std::max(1 - strangers / 8, 0.2f);
    }
    return paints;
}

}  // namespace

void CustomHeights::bind(const HeightGrid& grid) {
    const auto top_of = [&](const Span* span) {
        return span != nullptr ? static_cast<float>(span->heights.high - base_) : no_height;
    };
    for (int cell = 0; cell < std::ssize(ground_); ++cell) {
        const glm::dvec2 place = grid.place_of(cell);
        const BlockPos at = block_containing({place.x, 0, place.y});
        const Column& column = tracer_.trace(at.x, at.z, {base_ - HeightPlan::reach, base_ + HeightPlan::reach});
        const auto lowest = std::ranges::find_if(column, &Block::is_opaque, &Span::block);
        const Span* const highest = highest_span(column, &Block::is_opaque);
        ground_[cell] = top_of(highest);
        top_blocks_[cell] = paint_of(highest);
        bottom_blocks_[cell] = paint_of(lowest != column.end() ? &*lowest : nullptr);
        water_[cell] = top_of(highest_span(column, &Block::is_liquid));
        underside_[cell] = lowest != column.end() ? static_cast<float>(lowest->heights.low - base_) : no_height;
    }
}

Heights CustomHeights::water(const Heights& ground) {
    Heights above;
    std::ranges::transform(water_, ground, above.begin(),
                           [](float top, float bed) { return top <= bed ? no_height : top; });
    return above;
}

Paints CustomHeights::top_paint(const Heights& /*ground*/) {
    return with_borders(top_blocks_);
}

Paints CustomHeights::underside_paint(const Heights& /*ground*/, const Heights& /*underside*/) {
    return with_borders(bottom_blocks_);
}

std::vector<Spot> CustomSurface::sample(std::span<const int> xs, std::span<const int> zs) {
    std::vector<Spot> spots;
    spots.reserve(xs.size() * zs.size());
    for (const int z : zs) {
        for (const int x : xs) {
            const Column& column = tracer_.trace(x, z, heights_);
            Spot& spot = spots.emplace_back();
            if (const Span* const ground = highest_span(column, &Block::is_solid)) {
                spot.ground = ground->heights.high - 1;
                spot.block = ground->block;
            }
            if (const Span* const water = highest_span(column, &Block::is_liquid);
                water != nullptr && water->heights.low > spot.ground) {
                spot.water = water->heights.high - 1;
            }
        }
    }
    return spots;
}

}  // namespace fieldstone::terrain

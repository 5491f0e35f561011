#include "edit/brushes/brush_stroke.h"

#include <fmt/format.h>

#include "edit/brushes/flood.h"
#include "edit/brushes/trees.h"
#include "terrain/ground.h"

namespace fieldstone::edit {
namespace {

bool moves_ground(BrushSettings::Kind kind) {
    return kind <= BrushSettings::Kind::roughen;
}

LandFinder::Sight sight_of(BrushSettings::Kind kind) {
    using enum LandFinder::Sight;
    return kind == BrushSettings::Kind::flood ? any_cube : kind == BrushSettings::Kind::paint ? under_roofs : open_land;
}

}  // namespace

BrushStroke::BrushStroke(const Dabs& dabs, const StrokeContext& context,
                         const std::shared_ptr<const terrain::BlockCache>& world)
    : done_{dabs.brush},
      canvas_(world),
      mask_(dabs.brush.paint.mask, shape_of(dabs.brush.paint.mask, context), world),
      land_(canvas_, sight_of(dabs.brush.kind), dabs.points.front()),
      plants_(dabs.brush, context) {
    const BrushSettings& brush = dabs.brush;
    if (const int reach = Dab::height_reach(brush.radius) - 1;
        brush.kind == BrushSettings::Kind::flatten &&
        std::abs(std::int64_t{brush.height} - dabs.points.front().y) > reach) {
        throw Error(
            fmt::format("with this radius, the height may be at most {} blocks from that of the position", reach));
    }
    if (!brush.shape.empty()) {
        shape_.emplace(context.shape(fmt::format("size = {}; {}", brush.radius, brush.shape)), nullptr);
    }
}

bool BrushStroke::leads_to(const Dabs& dabs) const {
    return dabs.brush == done_.brush && !done_.points.empty() && dabs.points.size() >= done_.points.size() &&
           std::equal(done_.points.begin(), done_.points.end(), dabs.points.begin());
}

TouchedChunks BrushStroke::chunks_of(const Dabs& dabs) const {
    using enum BrushSettings::Kind;
    const BrushSettings& brush = done_.brush;
    const bool has_trees = brush.kind == plant || moves_ground(brush.kind);
    const int out = brush.radius + (has_trees ? plants_.reach() : 0);
    const int over_ground = has_trees ? std::max(plants_.reach(), tree_height) : 4;
    const int down = brush.kind == free ? brush.radius : Dab::height_reach(brush.radius) + tree_reach + brush.strength;
    const int up = brush.kind == free ? brush.radius : Dab::height_reach(brush.radius) + over_ground;
    TouchedChunks chunks;
    for (const BlockPos point : dabs.points) {
        chunks.add({point + glm::ivec3(-out, -down, -out), point + glm::ivec3(out, up, out)});
        chunks.require_few();
    }
    return chunks;
}

ChunkChanges BrushStroke::extend_to(const Dabs& dabs, Progress& progress) {
    progress.expect(dabs.points.size() - done_.points.size());
    while (done_.points.size() < dabs.points.size()) {
        progress.advance();
        apply(done_.points.emplace_back(dabs.points[done_.points.size()]));
    }
    if (!has_met_ground_ && dabs.brush.kind != BrushSettings::Kind::free) {
        throw Error(fmt::format("there is no open ground within {} blocks above or below {}",
                                Dab::height_reach(dabs.brush.radius), to_text(dabs.points.front())));
    }
    return canvas_.changes();
}

void BrushStroke::apply(BlockPos centre) {
    using enum BrushSettings::Kind;
    const BrushSettings& brush = done_.brush;
    const PatternSampler pattern(brush.paint.pattern, grown({centre, centre}, brush.radius));
    if (brush.kind == free) {
        return stamp(centre, pattern);
    }
    const Dab dab(land_, mask_, centre, brush.radius, brush.kind == flood ? 1 : heights_.margin());
    has_met_ground_ = has_met_ground_ || dab.has_ground();
    switch (brush.kind) {
        case paint: return paint_surface(dab, pattern);
        case flood: return flood_hollow(dab, pattern);
        case plant: return plants_.apply(dab, pattern);
        default: return heights_.apply(dab);
    }
}

void BrushStroke::paint_surface(const Dab& dab, const PatternSampler& pattern) {
    dab.for_each_top([&](BlockPos top, glm::ivec2 /*offset*/) {
        if (terrain::is_ground(
                canvas_.before(top + normal_of(Face::pos_y)))) {  // it has been painted with air or water
            return;
        }
        const Block first = pattern.at(top);
        cover_top(canvas_, top, first);
        const int depth = terrain::stands_on_ground(first) ? 1 : done_.brush.strength;
        for (BlockPos cell = top; --cell.y > top.y - depth && terrain::is_ground(canvas_.at(cell));) {
            const Block block = pattern.at(cell);
            canvas_.set(cell, terrain::stands_on_ground(block) ? canvas_.at(cell) : block);
        }
    });
}

/// A formula is given the centres of the cells, so its origin is the lowest corner of the dab's own.
void BrushStroke::stamp(BlockPos centre, const PatternSampler& pattern) {
    const int radius = done_.brush.radius;
    const Box box{{-radius, -radius, -radius}, BlockPos{} + glm::ivec3(shape_ ? radius - 1 : radius)};
    for_each_position(box, [&](BlockPos offset) {
        const auto [x, y, z] = offset;
        const bool is_inside =
            shape_ ? shape_->block_at(offset) == blocks::stone : x * x + y * y + z * z <= radius * (radius + 1);
        if (const BlockPos cell = centre + glm::ivec3(x, y, z); is_inside && mask_.allows(cell)) {
            canvas_.set(cell, pattern.at(cell));
        }
    });
}

Stroke stroke_of(const Dabs& dabs, const StrokeContext& context) {
    const auto start = [dabs, context] {
        return BrushStroke(dabs, context, std::make_shared<terrain::BlockCache>(context.terrain(), context.edits));
    };
    return stroke_drawn_by(start().chunks_of(dabs),
                           [dabs, start](Progress& progress) { return start().extend_to(dabs, progress); });
}

}  // namespace fieldstone::edit

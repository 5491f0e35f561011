#include "edit/drawing/drawing.h"

#include "edit/brushes/brush_stroke.h"
#include "edit/brushes/path.h"
#include "edit/drawing/mask.h"
#include "edit/drawing/pattern.h"
#include "edit/drawing/roof.h"
#include "edit/drawing/solids.h"
#include "edit/drawing/transform.h"

namespace fieldstone::edit {
namespace {

class DrawingMaker {
public:
    using Result = std::optional<Drawing>;

    explicit DrawingMaker(const StrokeContext& context) : context_(context) {}

    Result operator()(const auto& /*other*/) const { return std::nullopt; }
    Result operator()(const SetBlocks& change) const { return Drawing{"set", stroke_of(change)}; }
    Result operator()(const Restore& restore) const { return Drawing{"restore", stroke_of(restore)}; }
    Result operator()(const Path& path) const { return Drawing{"path", stroke_of(path, context_)}; }

    Result operator()(const Fill& fill) const {
        return painted(fill.box.min == fill.box.max ? "set" : "fill", stroke_of(fill), fill.paint, fill.box);
    }

    /// Only a plain replacement can be replayed on other blocks than it met.
    Result operator()(const Replace& replace) const {
        if (replace.to.is_plain()) {
            return Drawing{"replace", stroke_of(replace, context_.terrain())};
        }
        const Stroke matches = masked(stroke_of(Fill{replace.box, replace.to}), {.only = {replace.from}}, context_);
        return painted("replace", matches, replace.to, replace.box);
    }

    Result operator()(const Sphere& sphere) const {
        return painted("sphere", stroke_of(sphere), sphere.paint, box_around(sphere));
    }

    Result operator()(const Line& line) const {
        return painted("line", stroke_of(line), line.paint, Box::between(line.from, line.to));
    }

    Result operator()(const Sculpt& sculpt) const {
        return painted("sculpt", stroke_of(sculpt, context_.shape(sculpt.formula)), sculpt.paint, sculpt.box);
    }

    Result operator()(const Solid& solid) const {
        return painted(Solid::names.at(static_cast<std::size_t>(solid.kind)), stroke_of(solid), solid.paint, solid.box);
    }

    Result operator()(const Roof& roof) const {
        return Drawing{"roof", masked(stroke_of(roof), roof.paint.mask, context_)};
    }

    Result operator()(const Dabs& dabs) const {
        return Drawing{BrushSettings::names.at(static_cast<std::size_t>(dabs.brush.kind)), stroke_of(dabs, context_)};
    }

    Result operator()(const Transform& transform) const {
        return Drawing{Transform::names.at(static_cast<std::size_t>(transform.kind)), stroke_of(transform, context_)};
    }

private:
    [[nodiscard]] Drawing painted(std::string_view label, Stroke shape, const Paint& paint, const Box& box) const {
        return {label, patterned(masked(std::move(shape), paint.mask, context_), paint.pattern, box)};
    }

    const StrokeContext& context_;
};

}  // namespace

std::optional<Drawing> drawing_of(const Operation& operation, const StrokeContext& context) {
    return std::visit(DrawingMaker(context), operation);
}

}  // namespace fieldstone::edit

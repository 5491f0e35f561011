// The tools that drag out a shape.

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include "base/box_geometry.h"
#include "sandbox/block_search.h"
#include "sandbox/tools/dragging.h"
#include "sandbox/tools/tool.h"

namespace fieldstone::sandbox {
namespace {

/// A shape that starts at a press, and is given at the release unless `release` is overridden.
class ShapeTool : public Tool {
public:
    using Tool::Tool;

    void press() override {
        if (hit()) {
            start_ = Start{cell_for(*hit()), face_for(*hit()), pointing()->point(), hit()->block};
            end_ = start_->cell;
        }
    }

    void release() override { finish(); }

    void finish() final {
        if (is_busy()) {
            commit(command());
            start_.reset();
        }
    }

    [[nodiscard]] bool is_busy() const final { return start_.has_value(); }

    [[nodiscard]] ToolDisplay display() const final {
        if (!is_busy()) {
            return {.outline = hit() ? std::optional(Box{cell_for(*hit()), cell_for(*hit())}) : std::nullopt};
        }
        return {.preview = {command(), PreviewRequest::Style::blocks},
                .outline = box(),
                .status = std::string(next_step()) + size_text(box())};
    }

protected:
    struct Start {
        BlockPos cell;
        Face face = Face::pos_y;  ///< the shape grows in this direction
        glm::dvec3 point{};
        Block clicked;
    };

    [[nodiscard]] bool is_sunk() const { return options().erases() || options().value(Id::sunk) != 0; }

    [[nodiscard]] BlockPos cell_for(const RayHit& target) const {
        return is_sunk() && options().has(Id::sunk) ? target.position : target.position + normal_of(face_for(target));
    }

    /// Moves the end to the cell under the pointer, in the layer of the start.
    void follow_in_plane() {
        const int axis = axis_of(start_->face);
        if (std::optional<glm::dvec3> point = point_on_plane(pointing()->ray, start_->point, normal_of(start_->face))) {
            if (glm::distance(*point, start_->point) > 0.3) {  // a press on a side lies on the border of its cell
                (*point)[axis] = corner_of(start_->cell)[axis];
                end_ = block_containing(*point);
            }
        }
    }

    [[nodiscard]] std::string paint_words(std::string_view own_options = "") const {
        return fmt::format("{}{}{}{}", pattern_words(), options().value(Id::hollow) != 0 ? " hollow" : "", own_options,
                           options().mask_words(start_->clicked));
    }

    [[nodiscard]] const Start& start() const { return *start_; }
    [[nodiscard]] BlockPos end() const { return end_; }
    void set_end(BlockPos end) { end_ = end; }

private:
    [[nodiscard]] virtual std::string command() const = 0;
    [[nodiscard]] virtual std::string_view next_step() const { return ""; }
    [[nodiscard]] virtual Box box() const { return Box::between(start_->cell, end_); }

    /// A step in the land is no wall to build on, so a side counts only if it is at least two blocks high.
    [[nodiscard]] virtual Face face_for(const RayHit& target) const {
        const auto is_solid = [&](glm::ivec3 by) {
            return context().world.block_at(target.position + by).value_or(blocks::air).is_solid();
        };
        const bool is_step = !is_solid({0, 1, 0}) && is_solid(normal_of(target.face) + glm::ivec3(0, -1, 0));
        return is_step && axis_of(target.face) != 1 ? Face::pos_y : target.face;
    }

    std::optional<Start> start_;
    BlockPos end_;
};

/// A drag gives the base. The pointer or the wheel then gives the height, and a click ends it.
class SolidTool final : public ShapeTool {
public:
    using ShapeTool::ShapeTool;

    void press() override {
        if (is_busy()) {
            return finish();
        }
        height_.reset();
        layers_ = wheeled_ = 0;
        ShapeTool::press();
    }

    void release() override {
        if (is_busy() && pointing()) {
            const glm::dvec3 under_pointer =
                point_on_plane(pointing()->ray, start().point, normal_of(start().face)).value_or(corner_of(end()));
            height_.emplace(pointing()->ray, under_pointer, start().face);
        }
    }

    bool turn_wheel(int notches) override {
        wheeled_ += is_busy() ? notches : 0;
        return is_busy();
    }

private:
    void follow(double /*seconds*/) override {
        if (is_busy() && pointing()) {
            height_ ? void(layers_ = height_->distance(pointing()->ray)) : follow_in_plane();
        }
    }

    [[nodiscard]] std::string_view next_step() const override { return height_ ? "Now the height: " : ""; }

    [[nodiscard]] Box box() const override {
        return Box::between(start().cell, end() + normal_of(start().face) * (layers_ + wheeled_));
    }

    [[nodiscard]] std::string command() const override {
        const std::string_view name = context().info.command;
        const Face towards = layers_ + wheeled_ < 0 ? opposite(start().face) : start().face;
        const bool has_axis = name == "cylinder" || name == "cone" || name == "pyramid" || name == "walls";
        const std::string along = fmt::format(" along {}{}", is_positive(towards) ? "" : "-", "xyz"[axis_of(towards)]);
        return fmt::format("{} {} {}", name, to_text(box()), paint_words(has_axis ? along : ""));
    }

    std::optional<AxisDrag> height_;
    int layers_ = 0;  ///< beyond the first
    int wheeled_ = 0;
};

class SphereTool final : public ShapeTool {
public:
    using ShapeTool::ShapeTool;

private:
    void follow(double /*seconds*/) override {
        if (!is_busy()) {
            width_ = 1;
        } else if (pointing()) {
            const Ray& ray = pointing()->ray;
            if (const auto point = point_on_plane(ray, start().point, start().point - ray.origin)) {
                width_ = 1 + static_cast<int>(2 * glm::distance(*point, start().point));
            }
        }
    }

    [[nodiscard]] Box box() const override {
        return {start().cell + glm::ivec3(-(width_ - 1) / 2), start().cell + glm::ivec3(width_ / 2)};
    }

    [[nodiscard]] std::string command() const override {
        return fmt::format("ellipsoid {} {}", to_text(box()), paint_words());
    }

    int width_ = 1;
};

/// The gables are made of the wall that the drag starts on.
class RoofTool final : public ShapeTool {
public:
    using ShapeTool::ShapeTool;

private:
    [[nodiscard]] Face face_for(const RayHit& /*target*/) const override { return Face::pos_y; }

    /// The top block of a wall serves as a corner, on whichever side it is hit.
    void follow(double /*seconds*/) override {
        if (is_busy() && hit() && cell_for(*hit()).y == start().cell.y) {
            set_end(cell_for(*hit()));
        } else if (is_busy() && pointing()) {
            follow_in_plane();
        }
    }

    [[nodiscard]] std::string command() const override {
        const std::string own =
            fmt::format(" overhang {} gables {}", options().value(Id::size), short_name(start().clicked.material()));
        return fmt::format("roof {} {}", to_text(Box::between(start().cell, end())), paint_words(own));
    }
};

class LineTool final : public ShapeTool {
public:
    using ShapeTool::ShapeTool;

private:
    [[nodiscard]] Face face_for(const RayHit& target) const override { return target.face; }

    void follow(double /*seconds*/) override {
        if (is_busy() && hit()) {
            set_end(cell_for(*hit()));
        } else if (is_busy() && pointing()) {
            const Ray& ray = pointing()->ray;
            set_end(block_containing(ray.origin + ray.direction * glm::distance(ray.origin, start().point)));
        }
    }

    [[nodiscard]] std::string command() const override {
        return fmt::format("line {} {} {}", to_text(start().cell), to_text(end()), paint_words());
    }
};

}  // namespace

std::unique_ptr<Tool> make_solid_tool(const ToolContext& context) {
    return std::make_unique<SolidTool>(context);
}

std::unique_ptr<Tool> make_sphere_tool(const ToolContext& context) {
    return std::make_unique<SphereTool>(context);
}

std::unique_ptr<Tool> make_roof_tool(const ToolContext& context) {
    return std::make_unique<RoofTool>(context);
}

std::unique_ptr<Tool> make_line_tool(const ToolContext& context) {
    return std::make_unique<LineTool>(context);
}

}  // namespace fieldstone::sandbox

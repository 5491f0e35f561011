// The tools that move, stack, turn and mirror the selection.

#include <fmt/format.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "base/box_geometry.h"
#include "base/text.h"
#include "sandbox/building/model_ghost.h"
#include "sandbox/tools/dragging.h"
#include "sandbox/tools/handles.h"
#include "sandbox/tools/tool.h"

namespace fieldstone::sandbox {
namespace {

constexpr std::string_view no_selection = "Select something first.";

/// Moves or stacks. The selection is meshed once, and only its ghosts move while it is dragged.
class MoveTool final : public Tool {
public:
    using Tool::Tool;

    void press() override {
        box_ = pointing() && context().site.is_idle() ? selected_box() : std::nullopt;
        if (!box_) {
            return;
        }
        offset_ = {};
        handle_ = handle_under(*box_, pointing()->ray);
        held_ = handle_ || !hit() ? handle_position(*box_, handle_.value_or(Face::pos_y)) : pointing()->point();
        if (handle_) {
            pull_.emplace(pointing()->ray, held_, *handle_);
        } else {
            held_ = point_on_plane(pointing()->ray, held_, normal_of(Face::pos_y)).value_or(held_);
        }
    }

    void release() override {
        if (is_busy() && !copies().empty()) {
            commit(command(), stacks() ? std::nullopt : std::optional(moved(*box_, offset_)));
        }
        box_.reset();
    }

    bool wind_down() override {
        meshing_.request_stop();
        std::ignore = meshing_.take();
        return !meshing_.is_busy();
    }

    [[nodiscard]] bool is_busy() const override { return box_.has_value(); }

    [[nodiscard]] ToolDisplay display() const override {
        if (!is_busy()) {
            const std::optional<Box> box = selected_box();
            const std::optional<Face> lit = box && pointing() ? handle_under(*box, pointing()->ray) : std::nullopt;
            return box ? ToolDisplay{.ghosts = handles_of(*box, context().eye(), lit)}
                       : ToolDisplay{.status = std::string(no_selection)};
        }
        ToolDisplay display{
            .outline = box_,
            .status = stacks() ? fmt::format("{} more", copies().size()) : "By " + to_text(BlockPos{} + offset_)};
        for (const glm::ivec3 offset : copies()) {
            display.outline = stacks() ? enclosing(*box_, moved(*box_, offset)) : moved(*box_, offset);
            if (mesh_ && !has_air()) {
                display.ghosts.push_back({mesh_, corner_of(box_->min + offset)});
            }
        }
        if (has_air() && !copies().empty()) {  // what its air clears differs from place to place
            display.preview = {command()};
        } else if (!display.ghosts.empty() && !stacks()) {
            display.ghosts.push_back(
                {.mesh = mesh_, .position = corner_of(box_->min), .tint = 0xff5040, .opacity = 0.6f});
        }
        return display;
    }

private:
    [[nodiscard]] bool stacks() const { return context().info.command == "stack"; }

    [[nodiscard]] bool has_air() const { return options().value(Id::with_air) != 0; }

    [[nodiscard]] std::string command() const {
        const std::string_view air = has_air() ? "" : " skip-air";
        const int axis = longest_axis();
        return stacks() ? fmt::format("stack {} {} {}{}{}", to_text(*box_), copies().size(),
                                      offset_[axis] < 0 ? "-" : "", "xyz"[axis], air)
                        : fmt::format("move {} {}{}", to_text(*box_), to_text(BlockPos{} + offset_), air);
    }

    [[nodiscard]] int longest_axis() const {
        const glm::dvec3 lengths = glm::abs(glm::dvec3(offset_)) / glm::dvec3(dimensions_of(*box_));
        return lengths.y > 0 ? 1 : lengths.x >= lengths.z ? 0 : 2;
    }

    /// How far each copy is from the selection.
    [[nodiscard]] std::vector<glm::ivec3> copies() const {
        constexpr int most_dragged_copies = 256;
        if (!stacks()) {
            return offset_ == glm::ivec3() ? std::vector<glm::ivec3>() : std::vector{offset_};
        }
        const int axis = longest_axis();
        const int length = dimensions_of(*box_)[axis];
        std::vector<glm::ivec3> offsets;
        for (int copy = 1; copy <= std::min((std::abs(offset_[axis]) + length / 2) / length, most_dragged_copies);
             ++copy) {
            offsets.push_back(normal_of(face_on(axis, offset_[axis] > 0)) * length * copy);
        }
        return offsets;
    }

    void follow(double /*seconds*/) override {
        keep_mesh();
        if (!is_busy() || !pointing()) {
            return;
        }
        if (handle_) {
            offset_ = normal_of(*handle_) * pull_->distance(pointing()->ray);
        } else if (const auto point = point_on_plane(pointing()->ray, held_, normal_of(Face::pos_y))) {
            offset_ = glm::round(*point - held_);
        }
    }

    void keep_mesh() {
        if (std::optional<GhostMesh> mesh = meshing_.take()) {
            mesh_ = std::move(*mesh);
        }
        const std::optional<Box> box = selected_box();
        const std::uint64_t event_count = context().site.event_count();
        if (box && !meshing_.is_busy() && (box != meshed_box_ || (event_count != meshed_event_count_ && !is_busy()))) {
            mesh_ = box == std::exchange(meshed_box_, box) ? mesh_ : nullptr;
            meshed_event_count_ = event_count;
            meshing_.start(
                [region = context().site.region(*box, context().world.terrain())](const std::stop_token& stop) {
                    Progress progress;
                    const std::stop_callback on_stop(stop, [&] { progress.cancel(); });
                    return ghost_mesh_of(region, progress);
                });
        }
    }

    std::optional<Box> box_;  ///< that is being dragged
    glm::dvec3 held_{};
    std::optional<Face> handle_;
    std::optional<AxisDrag> pull_;
    glm::ivec3 offset_{};

    GhostMesh mesh_;
    std::optional<Box> meshed_box_;
    std::uint64_t meshed_event_count_ = 0;
    jobs::Task<GhostMesh> meshing_;
};

/// Turns or mirrors. The preview shows while the pointer is over the world, but not again until it has moved on.
class TurnTool final : public Tool {
public:
    using Tool::Tool;

    void press() override {
        if (const std::optional<Box> box = selected_box(); box && pointing() && context().site.is_idle()) {
            commit(command(*box), turned_in_place(*box, quarter_turns()));
            pressed_towards_ = pointing()->ray.direction;
        }
    }

    [[nodiscard]] ToolDisplay display() const override {
        const std::optional<Box> box = selected_box();
        if (!box || !pointing() || pressed_towards_) {
            return {.status = std::string(box ? "" : no_selection)};
        }
        return {.preview = {command(*box)}, .outline = turned_in_place(*box, quarter_turns())};
    }

private:
    void follow(double /*seconds*/) override {
        if (pressed_towards_ && (!pointing() || glm::distance(*pressed_towards_, pointing()->ray.direction) > 0.1)) {
            pressed_towards_.reset();
        }
    }

    [[nodiscard]] int quarter_turns() const { return options().has(Id::angle) ? options().value(Id::angle) + 1 : 0; }

    [[nodiscard]] std::string command(const Box& box) const {
        if (options().has(Id::axis)) {
            return fmt::format("mirror {} {}", to_text(box), "xyz"[options().value(Id::axis)]);
        }
        return fmt::format("turn {} {}{}", to_text(box), 90 * quarter_turns(),
                           options().value(Id::with_air) != 0 ? "" : " skip-air");
    }

    std::optional<glm::dvec3> pressed_towards_;
};

}  // namespace

std::unique_ptr<Tool> make_move_tool(const ToolContext& context) {
    return std::make_unique<MoveTool>(context);
}

std::unique_ptr<Tool> make_turn_tool(const ToolContext& context) {
    return std::make_unique<TurnTool>(context);
}

}  // namespace fieldstone::sandbox

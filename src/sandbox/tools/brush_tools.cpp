// The tools whose commands are a list of points.

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include "base/boxes.h"
#include "base/text.h"
#include "sandbox/tools/handles.h"
#include "sandbox/tools/tool.h"

namespace fieldstone::sandbox {
namespace {

/// A stroke takes no more points than one command may have.
constexpr std::size_t most_stroke_points = 2000;

std::string words_of(std::span<const BlockPos> points) {
    std::string words;
    std::ranges::for_each(points, [&](BlockPos point) { words += ' ' + to_text(point); });
    return words;
}

class BrushTool final : public Tool {
public:
    using Tool::Tool;

    void press() override {
        if (hit()) {
            points_ = {hit()->position};
            settings_ = settings_for(hit()->block);
            radius_ = options().value(Id::size);
            seconds_at_rest_ = -first_repeat_seconds;
        }
    }

    void release() override {
        if (is_busy()) {
            commit(command_for(std::exchange(points_, {}), settings_));
        }
    }

    [[nodiscard]] bool is_busy() const override { return !points_.empty(); }

    [[nodiscard]] ToolDisplay display() const override {
        ToolDisplay display;
        if (const std::optional<RayHit> target = hit()) {
            display.ghosts = {ring_around(target->position, is_busy() ? radius_ : options().value(Id::size))};
            display.preview = {command_for({&target->position, 1}, settings_for(target->block))};
            display.preview.is_pale = context().info.group == ToolGroup::land;
        }
        if (is_busy()) {
            display.preview = {command_for(points_, settings_), PreviewRequest::Style::blocks};
        }
        if (context().info.command == "flatten" && (is_busy() || hit())) {
            display.status = fmt::format("To the height {}", is_busy() ? points_.front().y : hit()->position.y);
        }
        return display;
    }

private:
    static constexpr double first_repeat_seconds = 0.2;
    static constexpr double repeat_seconds = 0.2;

    /// Dabs are evenly spaced along the way, except across a leap, as from a ridge to the land behind it.
    void follow(double seconds) override {
        if (!is_busy() || !hit() || points_.size() >= most_stroke_points) {
            return;
        }
        const glm::dvec3 from = corner_of(points_.back());
        const glm::dvec3 way = corner_of(hit()->position) - from;
        const double spacing = std::max(radius_ / 3.0, 1.0);
        const auto steps = static_cast<int>(glm::length(way) / spacing);
        const bool repeats = options().has(Id::strength) && context().info.group == ToolGroup::land;
        seconds_at_rest_ = steps > 0 ? 0 : seconds_at_rest_ + seconds;
        if (steps > 24 || (repeats && seconds_at_rest_ > repeat_seconds)) {
            seconds_at_rest_ = 0;
            return points_.push_back(hit()->position);
        }
        for (int step = 1; step <= steps && points_.size() < most_stroke_points; ++step) {
            points_.push_back(block_containing(from + way * (static_cast<double>(step) / steps) + 0.5));
        }
    }

    /// The words that follow the points.
    [[nodiscard]] std::string settings_for(Block clicked) const {
        std::string words = std::to_string(options().value(Id::size));
        words += options().has(Id::strength) ? fmt::format(" {}", options().value(Id::strength)) : "";
        words += options().has(Id::pattern) ? ' ' + pattern_words() : "";
        words += options().has(Id::growth) ? ' ' + options().growth_words(context().hotbar) : "";
        return words + options().mask_words(clicked);
    }

    [[nodiscard]] std::string command_for(std::span<const BlockPos> points, const std::string& settings) const {
        return fmt::format("{}{} {}", context().info.command, words_of(points), settings);
    }

    // A stroke keeps the settings that it began with.
    std::vector<BlockPos> points_;
    std::string settings_;
    int radius_ = 0;
    double seconds_at_rest_ = 0;
};

class FloodTool final : public Tool {
public:
    using Tool::Tool;

    void press() override {
        if (hit()) {
            commit(command());
        }
    }

    [[nodiscard]] ToolDisplay display() const override {
        return hit() ? ToolDisplay{{command()}, Box{hit()->position, hit()->position}} : ToolDisplay();
    }

private:
    [[nodiscard]] std::string command() const {
        return fmt::format("flood {} {}", to_text(hit()->position), options().value(Id::size));
    }
};

class PathTool final : public Tool {
public:
    using Tool::Tool;

    void press() override {
        if (!hit()) {
            return;
        }
        clicked_ = is_busy() ? clicked_ : hit()->block;
        if (points_with_pointer().size() == points_.size()) {
            return finish();
        }
        points_.push_back(hit()->position);
    }

    void finish() override {
        if (is_busy()) {
            commit(command_for(points_with_pointer()));
            points_.clear();
        }
    }

    bool take_back() override {
        points_.pop_back();
        return is_busy();
    }

    [[nodiscard]] bool is_busy() const override { return !points_.empty(); }

    [[nodiscard]] ToolDisplay display() const override {
        ToolDisplay display;
        for (const BlockPos point : points_with_pointer()) {
            display.ghosts.push_back(ring_around(point, options().value(Id::size) / 2));
        }
        if (is_busy()) {
            display.preview = {command_for(points_with_pointer()), PreviewRequest::Style::blocks};
            display.status = counted(points_.size(), "point");
        }
        return display;
    }

private:
    /// The pointer adds no point while it is beside the last one, where a click ends the path.
    [[nodiscard]] std::vector<BlockPos> points_with_pointer() const {
        std::vector<BlockPos> points = points_;
        if (hit() && points.size() < most_stroke_points &&
            (points.empty() || glm::distance(corner_of(points.back()), corner_of(hit()->position)) >
                                   std::max(1.5, 0.01 * hit()->distance))) {
            points.push_back(hit()->position);
        }
        return points;
    }

    [[nodiscard]] std::string command_for(std::span<const BlockPos> points) const {
        return fmt::format("path{} {} {}{}{}", words_of(points), options().value(Id::size), pattern_words(),
                           options().value(Id::floating) != 0 ? " floating" : "", options().mask_words(clicked_));
    }

    std::vector<BlockPos> points_;
    Block clicked_;
};

}  // namespace

std::unique_ptr<Tool> make_hand_tool(const ToolContext& context) {
    return std::make_unique<Tool>(context);
}

std::unique_ptr<Tool> make_brush_tool(const ToolContext& context) {
    return std::make_unique<BrushTool>(context);
}

std::unique_ptr<Tool> make_flood_tool(const ToolContext& context) {
    return std::make_unique<FloodTool>(context);
}

std::unique_ptr<Tool> make_path_tool(const ToolContext& context) {
    return std::make_unique<PathTool>(context);
}

}  // namespace fieldstone::sandbox

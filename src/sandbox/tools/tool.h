#pragma once

#include <functional>

#include "base/boxes.h"
#include "sandbox/building/selection.h"
#include "sandbox/ghost.h"
#include "sandbox/tools/live_preview.h"
#include "sandbox/tools/tool_table.h"

namespace fieldstone::sandbox {

/// Where the player points.
struct Pointing {
    Ray ray;  ///< its direction has a length of 1
    std::optional<RayHit> hit;

    /// The point on the block that is hit, which there must be.
    [[nodiscard]] glm::dvec3 point() const { return ray.origin + ray.direction * hit->distance; }
};

/// What a tool shows in one frame.
struct ToolDisplay {
    PreviewRequest preview;  ///< the command that the next click or release would give
    std::optional<Box> outline;
    std::vector<Ghost> ghosts;
    std::string status;  ///< such as the size of a shape
};

/// What a tool works with. All of it outlives the tool.
struct ToolContext {
    const ToolInfo& info;
    const ToolOptions& options;
    const Hotbar& hotbar;
    Selection& selection;
    const Site& site;
    const World& world;
    std::function<glm::dvec3()> eye;

    /// Gives a command. The selection goes to the box, if there is one and the command succeeds.
    std::function<void(const std::string& command, std::optional<Box> selection)> commit;
};

/// Turns presses and drags into one command for each stroke. A stroke is given up by destroying its tool.
class Tool {
public:
    explicit Tool(ToolContext context) : context_(std::move(context)) {}
    virtual ~Tool() = default;

    Tool(const Tool&) = delete;
    Tool& operator=(const Tool&) = delete;

    /// Called every frame, and before each press and release. There is no pointing while the pointer is over a panel.
    void point(const std::optional<Pointing>& pointing, double seconds) {
        pointing_ = pointing;
        follow(seconds);
    }

    virtual void press() {}
    virtual void release() {}

    /// Ends a stroke that waits for more clicks.
    virtual void finish() {}

    /// Takes back the last part of a stroke, and returns false if that would be all of it.
    virtual bool take_back() { return false; }

    /// Asks any work in the background to stop, and returns whether there is none left. Destroying a tool waits for it.
    virtual bool wind_down() { return true; }

    /// Returns false to leave the wheel to the tool's options.
    virtual bool turn_wheel(int /*notches*/) { return false; }

    /// Whether a stroke has begun.
    [[nodiscard]] virtual bool is_busy() const { return false; }

    [[nodiscard]] virtual ToolDisplay display() const { return {}; }

protected:
    using Id = ToolOption::Id;

    [[nodiscard]] const ToolContext& context() const { return context_; }
    [[nodiscard]] const ToolOptions& options() const { return context_.options; }
    [[nodiscard]] const std::optional<Pointing>& pointing() const { return pointing_; }
    [[nodiscard]] std::optional<RayHit> hit() const { return pointing_ ? pointing_->hit : std::nullopt; }
    [[nodiscard]] std::string pattern_words() const { return options().pattern_words(context_.hotbar); }

    /// The selection, unless it is too large for its sides to be counted.
    [[nodiscard]] std::optional<Box> selected_box() const {
        const std::optional<Box> box = context_.selection.box();
        return box && volume_of(*box) <= world_limit ? box : std::nullopt;
    }

    void commit(const std::string& command, std::optional<Box> selection = {}) const {
        context_.commit(command, selection);
    }

private:
    /// Called whenever `pointing` has been set.
    virtual void follow(double /*seconds*/) {}

    ToolContext context_;
    std::optional<Pointing> pointing_;
};

// In brush_tools.cpp.
[[nodiscard]] std::unique_ptr<Tool> make_hand_tool(const ToolContext& context);
[[nodiscard]] std::unique_ptr<Tool> make_brush_tool(const ToolContext& context);
[[nodiscard]] std::unique_ptr<Tool> make_flood_tool(const ToolContext& context);
[[nodiscard]] std::unique_ptr<Tool> make_path_tool(const ToolContext& context);

// In shape_tools.cpp.
[[nodiscard]] std::unique_ptr<Tool> make_solid_tool(const ToolContext& context);
[[nodiscard]] std::unique_ptr<Tool> make_sphere_tool(const ToolContext& context);
[[nodiscard]] std::unique_ptr<Tool> make_roof_tool(const ToolContext& context);
[[nodiscard]] std::unique_ptr<Tool> make_line_tool(const ToolContext& context);

// In select_tools.cpp.
[[nodiscard]] std::unique_ptr<Tool> make_select_tool(const ToolContext& context);
[[nodiscard]] std::unique_ptr<Tool> make_connected_tool(const ToolContext& context);

// In transform_tools.cpp.
[[nodiscard]] std::unique_ptr<Tool> make_move_tool(const ToolContext& context);
[[nodiscard]] std::unique_ptr<Tool> make_turn_tool(const ToolContext& context);

}  // namespace fieldstone::sandbox

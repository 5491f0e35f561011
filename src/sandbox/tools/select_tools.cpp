// The tools that choose the selection.

#include "sandbox/tools/connected.h"
#include "sandbox/tools/handles.h"
#include "sandbox/tools/tool.h"

namespace fieldstone::sandbox {
namespace {

class SelectTool final : public Tool {
public:
    using Tool::Tool;

    void press() override {
        handle_ = handle_at_pointer();
        if (handle_) {
            dragged_ = first_ = *selected_box();
            pull_.emplace(first_, *handle_, pointing()->ray);
        } else if (hit()) {
            dragged_ = first_ = {hit()->position, hit()->position};
        }
    }

    void release() override {
        if (const std::optional<Box> box = std::exchange(dragged_, std::nullopt)) {
            context().selection = {box->min, box->max};
        }
    }

    [[nodiscard]] bool is_busy() const override { return dragged_.has_value(); }

    [[nodiscard]] ToolDisplay display() const override {
        const std::optional<Box> box = is_busy() ? dragged_ : selected_box();
        if (!box) {
            return {.outline = hit() ? std::optional(Box{hit()->position, hit()->position}) : std::nullopt};
        }
        return {.outline = box,
                .ghosts = handles_of(*box, context().eye(), is_busy() ? handle_ : handle_at_pointer()),
                .status = size_text(*box)};
    }

private:
    void follow(double /*seconds*/) override {
        if (is_busy() && handle_ && pointing()) {
            dragged_ = pull_->pulled(pointing()->ray);
        } else if (is_busy() && !handle_ && hit()) {
            dragged_ = Box::between(first_.min, hit()->position);
        }
    }

    [[nodiscard]] std::optional<Face> handle_at_pointer() const {
        const std::optional<Box> box = selected_box();
        return box && pointing() ? handle_under(*box, pointing()->ray) : std::nullopt;
    }

    Box first_;  ///< as it was at the press
    std::optional<Box> dragged_;
    std::optional<Face> handle_;
    std::optional<HandleDrag> pull_;
};

class ConnectedTool final : public Tool {
public:
    using Tool::Tool;

    void press() override {
        if (hit() && !is_busy()) {
            fault_.clear();
            searching_.start([world = context().site.region({}, context().world.terrain()), start = hit()->position](
                                 const std::stop_token& stop) { return connected_box(world, start, stop); });
        }
    }

    bool wind_down() override {
        searching_.request_stop();
        take_result();
        return !is_busy();
    }

    [[nodiscard]] bool is_busy() const override { return searching_.is_busy(); }

    [[nodiscard]] ToolDisplay display() const override {
        const std::optional<Box> box = context().selection.box();
        const std::string size = box ? size_text(*box) : "";
        return {.status = is_busy() ? "Searching" : fault_.empty() ? size : fault_};
    }

private:
    void follow(double /*seconds*/) override {
        if (const std::optional<Box> box = take_result()) {
            context().selection = {box->min, box->max};
        }
    }

    std::optional<Box> take_result() {
        try {
            return searching_.take();
        } catch (const Error& error) {
            fault_ = error.what();
            return std::nullopt;
        }
    }

    std::string fault_;
    jobs::Task<Box> searching_;
};

}  // namespace

std::unique_ptr<Tool> make_select_tool(const ToolContext& context) {
    return std::make_unique<SelectTool>(context);
}

std::unique_ptr<Tool> make_connected_tool(const ToolContext& context) {
    return std::make_unique<ConnectedTool>(context);
}

}  // namespace fieldstone::sandbox

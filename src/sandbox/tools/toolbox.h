#pragma once

#include "sandbox/building/builder.h"
#include "sandbox/tools/aim.h"
#include "sandbox/tools/tool.h"

namespace fieldstone::sandbox {

/// The tools that build by pointing, as a tool bar shows them. Each stroke becomes one typed command, which is also
/// what its preview is made from.
class Toolbox {
public:
    /// All the arguments must outlive this object.
    Toolbox(Site& site, const World& world, Gameplay& gameplay, Builder& builder);

    Toolbox(const Toolbox&) = delete;
    Toolbox& operator=(const Toolbox&) = delete;

    [[nodiscard]] bool is_open() const { return is_open_; }
    void set_open(bool is_open);

    /// The index of the tool in use among `all_tools`.
    [[nodiscard]] std::size_t chosen() const { return chosen_; }
    [[nodiscard]] const ToolInfo& info() const { return all_tools()[chosen_]; }

    /// Throws `Error` for an index that there is no tool for.
    void choose(std::size_t tool);

    /// Goes to the tool of a group that was last used, or to its next if it is in use.
    void choose_group(ToolGroup group);

    [[nodiscard]] ToolOptions& options() { return options_[chosen_]; }

    /// Whether a stroke has begun.
    [[nodiscard]] bool is_busy() const { return tool_->is_busy(); }

    /// Gives up the stroke that has begun, and returns false if there is none.
    bool cancel();

    /// A frame's actions as the game's rules are to see them. The hand passes its clicks on, and other tools keep them.
    [[nodiscard]] Actions for_gameplay(Actions actions) const;

    /// A frame's actions as the builder is to see them. During a stroke, undo takes back that and no step.
    [[nodiscard]] Actions without_own_undo(Actions actions);

    /// Obeys the actions that are its own, and previews. Call it every frame.
    void update(const Actions& actions, double seconds);

    /// Whether the hand is in use, so that the game outlines its target.
    [[nodiscard]] bool has_hand() const { return !is_open_ || info().group == ToolGroup::hand; }

    // What to show.
    [[nodiscard]] std::vector<Ghost> ghosts() const;
    [[nodiscard]] const std::optional<Box>& outline() const { return display_.outline; }
    [[nodiscard]] const LivePreview& preview() const { return preview_; }

    /// The size of the stroke and how many blocks it changes, or why it would fail.
    [[nodiscard]] std::string status() const;

private:
    void start_tool();
    void obey(const Action& action);
    void obey_with_selection(Action::Kind action);
    void turn_wheel(ToolOption::Id option, int notches);
    void point(const std::optional<glm::dvec3>& direction, double seconds);
    void commit(const std::string& command, std::optional<Box> selection);

    Site& site_;
    const World& world_;
    Gameplay& gameplay_;
    Builder& builder_;
    bool is_open_ = false;
    bool was_placing_ = false;
    double deaf_seconds_ = 0;  ///< for so long, a press is a repeat of the click that has placed a model
    std::size_t chosen_ = 0;
    std::array<std::size_t, tool_group_labels.size()> last_in_group_{};
    std::vector<ToolOptions> options_;  ///< for each tool
    Aim aim_{site_, world_};
    LivePreview preview_{site_, world_};
    std::unique_ptr<Tool> tool_;
    std::vector<std::unique_ptr<Tool>> retired_;  ///< their work may still wait for a server
    ToolDisplay display_;

    /// Where the last stroke has moved the selection from, and to.
    std::optional<std::pair<Box, Box>> moved_selection_;
};

}  // namespace fieldstone::sandbox

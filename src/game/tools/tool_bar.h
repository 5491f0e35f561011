#pragma once

#include "game/tools/clipboard_list.h"
#include "game/tools/place_list.h"

namespace fieldstone::game {

/// The tools and their options at the left of the screen, and the lists of steps, places and clipboards at the right.
class ToolBar {
public:
    /// The sandbox must outlive this object.
    explicit ToolBar(sandbox::Sandbox& sandbox) : sandbox_(sandbox) {}

    void draw(Overlay& overlay, const Bindings& bindings);

    /// Closes any list of choices that has dropped down, and returns whether there was one.
    bool close_choices() { return closes_choices_ = std::exchange(has_open_choices_, false); }

    /// What its buttons have asked for since the last call.
    [[nodiscard]] std::vector<sandbox::Action> take_actions() { return std::exchange(actions_, {}); }

private:
    enum class List : std::uint8_t { history, places, clipboards };

    void draw_groups(Overlay& overlay, const Bindings& bindings);
    void draw_tools(Overlay& overlay);
    void draw_option(Overlay& overlay, sandbox::ToolOption option);
    [[nodiscard]] int draw_choices(Overlay& overlay, const sandbox::ToolOption& option);
    void draw_buttons(Overlay& overlay, const Bindings& bindings);
    void draw_lists(Overlay& overlay);

    sandbox::Sandbox& sandbox_;
    std::vector<sandbox::Action> actions_;
    std::optional<List> open_list_;
    bool has_open_choices_ = false;
    bool closes_choices_ = false;
    PlaceList places_;
    ClipboardList clipboards_;
};

}  // namespace fieldstone::game

#pragma once

#include <optional>
#include <set>

#include <glm/vec2.hpp>

#include "game/actions.h"

namespace fieldstone::game {

enum class MouseMode : std::uint8_t {
    free,      ///< a click asks for capture
    captured,  ///< moving looks; buttons act, and repeat while held
    dragging,  ///< for where capture is unavailable: dragging looks, and a click that does not move acts
    menu,      ///< the menu has the mouse, and the player stands still
};

/// Turns key and mouse events into actions. Keys and buttons are GLFW's codes, which name physical keys.
class Input {
public:
    [[nodiscard]] MouseMode mode() const { return mode_; }
    void set_mode(MouseMode mode);

    void on_key(int key, bool is_down);
    void on_button(int button, bool is_down);
    void on_cursor(glm::dvec2 position);

    /// The next position does not follow on from the last: the cursor was moved for the user, or came in from outside.
    void on_cursor_jump() { cursor_.reset(); }

    void on_scroll(double notches);

    /// The actions since the last call, which was `seconds` ago.
    [[nodiscard]] Actions take(double seconds);

private:
    /// A key that was pressed and released within one frame counts for that frame.
    [[nodiscard]] bool is_active(int key) const { return held_.contains(key) || tapped_.contains(key); }
    [[nodiscard]] double axis(int negative_key, int positive_key) const;
    void act_with(int button);

    MouseMode mode_ = MouseMode::free;
    Actions actions_;
    std::set<int> held_;
    std::set<int> tapped_;
    std::optional<glm::dvec2> cursor_;
    std::optional<int> held_button_;
    bool is_new_press_ = false;
    double held_seconds_ = 0;
    double dragged_pixels_ = 0;
    double scrolled_ = 0;
};

}  // namespace fieldstone::game

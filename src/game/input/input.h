#pragma once

#include <functional>
#include <optional>
#include <set>

#include "game/input/event.h"
#include "game/settings.h"
#include "sandbox/actions.h"

namespace fieldstone::game {

enum class MouseMode : std::uint8_t {
    free,      ///< a click asks for capture
    captured,  ///< moving looks; buttons act, and repeat while held
    dragging,  ///< used where capture is unavailable: dragging looks, and a click that does not move acts
    menu,      ///< a menu, the console or the picker has the mouse, and the player stands still
    pointing,  ///< a panel is open: dragging beside it looks, and no click changes a block
    tools,     ///< the left button uses the tool under the pointer, and dragging with another looks
};

/// The input that the interface is using at the moment, and that the game must leave alone.
struct Claims {
    bool mouse = false;
    bool typing = false;
    bool dragging = false;
    bool tab = false;  ///< an editor completes names with it
};

/// Turns key and mouse events into actions.
class Input {
public:
    /// The settings must outlive this object, and may change.
    explicit Input(const Settings& settings) : settings_(&settings) {}

    [[nodiscard]] MouseMode mode() const { return mode_; }
    void set_mode(MouseMode mode);

    /// Sets what turns a place in the window into a direction in the world, for the tools.
    void aim_with(std::function<glm::dvec3(glm::dvec2)> direction_at) { direction_at_ = std::move(direction_at); }

    void handle(const Event& event, Claims claims = {});

    /// Whether the pointer has moved since the last `take`.
    [[nodiscard]] bool has_moved() const { return has_moved_; }

    [[nodiscard]] bool has_actions() const { return !actions_.events.empty(); }

    /// The actions since the last call, which was `seconds` ago.
    [[nodiscard]] sandbox::Actions take(double seconds, Claims claims = {});

private:
    /// Returns whether the keystroke was undo, redo, copy, cut or paste.
    bool on_shortcut(const Event& event);
    void on_press(int key, bool is_typing);
    void on_tool_key(int key);
    void on_tool_button(bool is_down);
    void give_up_stroke();
    void forget_cursor();
    void on_button(int button, bool is_down);
    void on_click(int button);
    void on_cursor(glm::dvec2 position);
    void on_scroll(double notches);
    void act_with(int button);
    void add_held_keys(double seconds);

    /// A key that was pressed and released within one frame counts for that frame.
    [[nodiscard]] bool is_active(Control control) const;
    [[nodiscard]] double axis(Control negative, Control positive) const;
    [[nodiscard]] bool is_unbound(int key) const;
    [[nodiscard]] std::optional<Control> control_of(int key) const;
    [[nodiscard]] std::optional<glm::dvec3> pointer() const;

    const Settings* settings_;
    MouseMode mode_ = MouseMode::free;
    sandbox::Actions actions_;
    std::set<int> held_;
    std::set<int> tapped_;
    std::optional<glm::dvec2> cursor_;
    std::optional<int> held_button_;
    std::function<glm::dvec3(glm::dvec2)> direction_at_;
    bool is_tool_pressed_ = false;
    bool has_moved_ = false;
    bool is_new_press_ = false;
    double held_seconds_ = 0;
    double dragged_pixels_ = 0;
    double scrolled_ = 0;
    std::optional<double> seconds_since_click_;  ///< while the cursor has stayed where it was
};

}  // namespace fieldstone::game

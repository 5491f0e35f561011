#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace fieldstone::game {

/// A control that a key can be bound to. Esc, the hotbar's digits, and the shortcuts with Ctrl are fixed. The controls
/// that act while held come first.
enum class Control : std::uint8_t {
    forward,
    back,
    left,
    right,
    rise,
    sink,
    sprint,
    fly,
    look_left,
    look_right,
    look_up,
    look_down,
    flight_speed,
    tools,
    picker,
    console,
    chat,
    first_corner,
    second_corner,
    clear_selection,
    studio,
    new_seed,
    season,
    relief,
    zoom_in,
    zoom_out,
    photo,
    screenshot,
    statistics,
    full_screen,
    hand_tool,
    land_tools,
    paint_tools,
    shape_tools,
    line_tools,
    select_tools,
    symmetry,
    erase,
};

/// Whether a control acts for as long as its key is down.
[[nodiscard]] constexpr bool is_held(Control control) {
    return control <= Control::flight_speed;
}

/// Whether a control acts only while the tool bar is open. At other times a recipe may have its key.
[[nodiscard]] constexpr bool is_for_tools(Control control) {
    return control >= Control::hand_tool;
}

/// The control that chooses the `sandbox::ToolGroup` with an index.
[[nodiscard]] constexpr Control control_of_tool_group(int group) {
    return static_cast<Control>(static_cast<int>(Control::hand_tool) + group);
}

struct ControlInfo {
    Control control;
    const char* name;   ///< in the settings file
    const char* label;  ///< in menus
    std::array<int, 2> default_keys;
};

/// Every control, in the order of `Control`.
[[nodiscard]] std::span<const ControlInfo> all_controls();

/// The keys of each control. A key has at most one control.
class Bindings {
public:
    /// Makes the default bindings.
    Bindings();

    [[nodiscard]] const std::vector<int>& keys_of(Control control) const {
        return keys_[static_cast<std::size_t>(control)];
    }
    [[nodiscard]] std::optional<Control> control_of(int key) const;

    /// Replaces a control's keys, and takes them from any other control.
    void bind(Control control, std::vector<int> keys);

    /// A control's keys as the interface shows them: "F or C".
    [[nodiscard]] std::string label_of(Control control) const;

    friend bool operator==(const Bindings&, const Bindings&) = default;

private:
    std::vector<std::vector<int>> keys_;
};

/// The hotbar slot that a key selects, if any.
[[nodiscard]] std::optional<int> slot_of_key(int key);

}  // namespace fieldstone::game

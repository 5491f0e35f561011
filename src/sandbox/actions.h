#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <glm/vec2.hpp>

#include "fieldstone/physics.h"

namespace fieldstone::sandbox {

inline constexpr int hotbar_size = 9;

/// Something that the player does once.
struct Action {
    enum class Kind : std::uint8_t {
        toggle_flight,
        break_block,
        place_block,
        pick_block,
        select_slot,   ///< `amount` is the slot, from 0
        scroll_slots,  ///< by `amount`
        capture_mouse,
        toggle_menu,
        toggle_statistics,
        toggle_full_screen,
        take_screenshot,
        toggle_studio,
        toggle_relief,
        toggle_photo,
        toggle_rotation,
        new_seed,
        next_season,
        double_click,
        undo,
        redo,
        mark_first_corner,
        mark_second_corner,
        clear_selection,
        change_flight_speed,  ///< by `amount` steps
        cycle_symmetry,
        toggle_tools,
        choose_tool_group,  ///< `amount` is the `ToolGroup`
        press_tool,
        release_tool,
        cancel_tool,
        resize_tool,      ///< by `amount` notches of the wheel
        strengthen_tool,  ///< likewise
        finish_tool,      ///< ends a path, or a shape whose height is being chosen
        copy_selection,
        cut_selection,
        erase_selection,
        fill_selection,
        paste,
        press_key,   ///< of a `key` that the game has no use for, and a recipe may have
        repeat_key,  ///< the same, while it is held
    };

    Kind kind;
    int amount = 0;
    std::string key;  ///< as recipes name it, such as "[" or "F7"

    /// The direction in which to break, place, pick or use a tool, if that is not through the crosshair.
    std::optional<glm::dvec3> aim;

    friend bool operator==(const Action&, const Action&) = default;
};

/// Something that goes on over many frames, and whose changes to the recipe belong together.
enum class Gesture : std::uint8_t { none, holding, typing };

/// All that the player asked for during one frame.
struct Actions {
    Intent intent;
    Look turn;  ///< degrees to add

    /// The direction under a free pointer. No tool is shown or used there while it is on a panel.
    std::optional<glm::dvec3> pointer;
    bool is_pointer_on_panel = false;

    // For the relief view:
    glm::dvec2 pan{};   ///< to the right and forward, each from -1 to 1
    glm::dvec2 drag{};  ///< in pixels
    double zoom = 0;    ///< in notches of the wheel; for photo mode too

    std::vector<Action> events;
    Gesture gesture = Gesture::none;
};

}  // namespace fieldstone::sandbox

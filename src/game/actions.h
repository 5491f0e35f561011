#pragma once

#include <cstdint>
#include <vector>

#include "fieldstone/physics.h"

namespace fieldstone::game {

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
    };

    Kind kind;
    int amount = 0;

    friend bool operator==(Action, Action) = default;
};

/// All that the player asked for during one frame.
struct Actions {
    Intent intent;
    Look turn;  ///< degrees to add
    std::vector<Action> events;
};

}  // namespace fieldstone::game

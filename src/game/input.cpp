#include "game/input.h"

#include <array>
#include <cmath>
#include <utility>

#include <GLFW/glfw3.h>
#include <glm/geometric.hpp>

namespace fieldstone::game {
namespace {

using Kind = Action::Kind;

constexpr double degrees_per_pixel = 0.12;
constexpr double arrow_degrees_per_second = 100;
constexpr double repeat_seconds = 0.25;
constexpr double longest_click_pixels = 4;

struct Binding {
    int code;
    Kind kind;
    bool works_in_menu = false;
};

constexpr auto key_bindings = std::to_array<Binding>({
    {GLFW_KEY_C, Kind::toggle_flight},
    {GLFW_KEY_F, Kind::toggle_flight},
    {GLFW_KEY_ESCAPE, Kind::toggle_menu, true},
    {GLFW_KEY_F2, Kind::take_screenshot, true},
    {GLFW_KEY_F3, Kind::toggle_statistics, true},
    {GLFW_KEY_F11, Kind::toggle_full_screen, true},
});

constexpr auto button_bindings = std::to_array<Binding>({
    {GLFW_MOUSE_BUTTON_LEFT, Kind::break_block},
    {GLFW_MOUSE_BUTTON_RIGHT, Kind::place_block},
    {GLFW_MOUSE_BUTTON_MIDDLE, Kind::pick_block},
});

}  // namespace

void Input::set_mode(MouseMode mode) {
    mode_ = mode;
    on_cursor_jump();
    held_button_.reset();
}

void Input::on_key(int key, bool is_down) {
    if (!is_down) {
        held_.erase(key);
        return;
    }
    held_.insert(key);
    tapped_.insert(key);
    for (const Binding& binding : key_bindings) {
        if (binding.code == key && (binding.works_in_menu || mode_ != MouseMode::menu)) {
            actions_.events.push_back({binding.kind});
        }
    }
    if (key >= GLFW_KEY_1 && key < GLFW_KEY_1 + hotbar_size && mode_ != MouseMode::menu) {
        actions_.events.push_back({Kind::select_slot, key - GLFW_KEY_1});
    }
}

void Input::on_button(int button, bool is_down) {
    if (mode_ == MouseMode::free && is_down) {
        actions_.events.push_back({Kind::capture_mouse});
    }
    if (mode_ == MouseMode::free || mode_ == MouseMode::menu) {
        return;
    }
    if (is_down) {
        held_button_ = button;
        is_new_press_ = true;
        held_seconds_ = dragged_pixels_ = 0;
    }
    const bool ends_click = !is_down && held_button_ == button && dragged_pixels_ <= longest_click_pixels;
    if (mode_ == MouseMode::captured ? is_down : ends_click) {
        act_with(button);
    }
    if (!is_down && held_button_ == button) {
        held_button_.reset();
    }
}

void Input::on_cursor(glm::dvec2 position) {
    const glm::dvec2 moved = position - cursor_.value_or(position);
    cursor_ = position;
    dragged_pixels_ += glm::length(moved);
    if (mode_ == MouseMode::captured || (mode_ == MouseMode::dragging && held_button_)) {
        actions_.turn.yaw += moved.x * degrees_per_pixel;
        actions_.turn.pitch -= moved.y * degrees_per_pixel;
    }
}

void Input::on_scroll(double notches) {
    double whole = 0;
    scrolled_ = std::modf(scrolled_ + notches, &whole);  // touchpads send fractions
    if (whole != 0 && mode_ != MouseMode::menu) {
        actions_.events.push_back({Kind::scroll_slots, -static_cast<int>(whole)});
    }
}

Actions Input::take(double seconds) {
    if (mode_ != MouseMode::menu) {
        actions_.intent = {.forward = axis(GLFW_KEY_S, GLFW_KEY_W),
                           .right = axis(GLFW_KEY_A, GLFW_KEY_D),
                           .rise = is_active(GLFW_KEY_SPACE),
                           .sink = is_active(GLFW_KEY_LEFT_CONTROL),
                           .sprint = is_active(GLFW_KEY_LEFT_SHIFT)};
        actions_.turn.yaw += axis(GLFW_KEY_LEFT, GLFW_KEY_RIGHT) * arrow_degrees_per_second * seconds;
        actions_.turn.pitch += axis(GLFW_KEY_DOWN, GLFW_KEY_UP) * arrow_degrees_per_second * seconds;
    }
    // The frame of the press does not count, or on a slow machine every click would act twice.
    held_seconds_ += std::exchange(is_new_press_, false) ? 0 : seconds;
    if (mode_ == MouseMode::captured && held_button_ && held_seconds_ >= repeat_seconds) {
        held_seconds_ = 0;
        act_with(*held_button_);
    }
    tapped_.clear();
    return std::exchange(actions_, {});
}

double Input::axis(int negative_key, int positive_key) const {
    return (is_active(positive_key) ? 1 : 0) - (is_active(negative_key) ? 1 : 0);
}

void Input::act_with(int button) {
    for (const Binding& binding : button_bindings) {
        if (binding.code == button) {
            actions_.events.push_back({binding.kind});
        }
    }
}

}  // namespace fieldstone::game

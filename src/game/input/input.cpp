#include "game/input/input.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include <GLFW/glfw3.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "game/input/keys.h"
#include "sandbox/tools/tool_table.h"

namespace fieldstone::game {
namespace {

using Kind = sandbox::Action::Kind;

constexpr double degrees_per_pixel = 0.12;
constexpr double arrow_degrees_per_second = 100;
constexpr double zoom_notches_per_second = 8;
constexpr double repeat_seconds = 0.25;
constexpr double double_click_seconds = 0.4;
constexpr double longest_click_pixels = 4;

struct Trigger {
    Control control;
    Kind kind;
    bool works_in_menu = false;
};

constexpr auto triggers = std::to_array<Trigger>({
    {Control::fly, Kind::toggle_flight},
    {Control::rise, Kind::toggle_rotation},
    {Control::first_corner, Kind::mark_first_corner},
    {Control::second_corner, Kind::mark_second_corner},
    {Control::clear_selection, Kind::clear_selection},
    {Control::tools, Kind::toggle_tools},
    {Control::symmetry, Kind::cycle_symmetry},
    {Control::erase, Kind::erase_selection},
    {Control::studio, Kind::toggle_studio},
    {Control::relief, Kind::toggle_relief},
    {Control::new_seed, Kind::new_seed},
    {Control::season, Kind::next_season},
    {Control::photo, Kind::toggle_photo, true},
    {Control::screenshot, Kind::take_screenshot, true},
    {Control::statistics, Kind::toggle_statistics, true},
    {Control::full_screen, Kind::toggle_full_screen, true},
});

/// The mouse buttons' actions, in GLFW's order: left, right, middle.
constexpr std::array button_actions{Kind::break_block, Kind::place_block, Kind::pick_block};

std::optional<Kind> shortcut_of(const Event& event, MouseMode mode) {
    const bool is_playing = mode != MouseMode::menu && mode != MouseMode::pointing;
    switch (shortcut_letter(event.code)) {
        case 'Z': return event.with_shift ? Kind::redo : Kind::undo;
        case 'Y': return Kind::redo;
        case 'C': return is_playing ? std::optional(Kind::copy_selection) : std::nullopt;
        case 'X': return is_playing ? std::optional(Kind::cut_selection) : std::nullopt;
        case 'V': return is_playing ? std::optional(Kind::paste) : std::nullopt;
        default: return std::nullopt;
    }
}

bool is_needed_for_typing(int key) {
    return !is_function_key(key) && key != GLFW_KEY_TAB && key != GLFW_KEY_ESCAPE;
}

}  // namespace

void Input::set_mode(MouseMode mode) {
    give_up_stroke();
    mode_ = mode;
    cursor_.reset();
    held_button_.reset();
}

void Input::handle(const Event& event, Claims claims) {
    if (claims.tab && event.is_keystroke() && event.code == GLFW_KEY_TAB) {
        return;
    }
    if (event.is_keystroke() && event.with_ctrl && !claims.typing && on_shortcut(event)) {
        return;
    }
    switch (event.kind) {
        case Event::Kind::key:
            if (event.is_down) {
                on_press(event.code, claims.typing);
            } else {
                held_.erase(event.code);
            }
            break;
        case Event::Kind::repeat:
            if (held_.contains(event.code) && is_unbound(event.code)) {
                actions_.events.push_back({.kind = Kind::repeat_key, .key = key_name(event.code)});
            }
            break;
        case Event::Kind::button:
            if (!event.is_down || !claims.mouse) {
                on_button(event.code, event.is_down);
            }
            break;
        case Event::Kind::cursor: on_cursor(event.vector); break;
        case Event::Kind::scroll: on_scroll(claims.mouse ? 0 : event.vector.y); break;
        case Event::Kind::focus: give_up_stroke(); break;
        case Event::Kind::hover: forget_cursor(); break;
        default: break;
    }
}

bool Input::on_shortcut(const Event& event) {
    const std::optional<Kind> shortcut = shortcut_of(event, mode_);
    const std::optional<Control> control = settings_->bindings.control_of(event.code);

    // On a French keyboard Z is forward, and flying down and forward must not undo anything.
    const bool is_moving =
        control && is_held(*control) && control != Control::fly && is_active(Control::sink) && mode_ != MouseMode::menu;
    if (!shortcut || is_moving) {
        return false;
    }
    if (event.is_key_press() || shortcut == Kind::undo || shortcut == Kind::redo) {
        actions_.events.push_back({*shortcut});
    }
    for (const int ctrl : {GLFW_KEY_LEFT_CONTROL, GLFW_KEY_RIGHT_CONTROL}) {  // Ctrl was not meant as a way to sink
        held_.erase(ctrl);
        tapped_.erase(ctrl);
    }
    return true;
}

void Input::on_press(int key, bool is_typing) {
    if (is_typing && is_needed_for_typing(key)) {
        return;
    }
    held_.insert(key);
    tapped_.insert(key);
    for (const Trigger& trigger : triggers) {
        if (control_of(key) == trigger.control && (trigger.works_in_menu || mode_ != MouseMode::menu)) {
            actions_.events.push_back({.kind = trigger.kind, .aim = pointer()});
        }
    }
    if (mode_ == MouseMode::tools) {
        on_tool_key(key);
    }
    if (key == GLFW_KEY_ESCAPE) {
        actions_.events.push_back({Kind::toggle_menu});
    } else if (is_unbound(key)) {
        actions_.events.push_back({.kind = Kind::press_key, .key = key_name(key)});
    } else if (const std::optional<int> slot = slot_of_key(key); slot && mode_ != MouseMode::menu) {
        actions_.events.push_back({Kind::select_slot, *slot});
    }
}

void Input::on_tool_key(int key) {
    for (int group = 0; group < std::ssize(sandbox::tool_group_labels); ++group) {
        if (control_of(key) == control_of_tool_group(group)) {
            actions_.events.push_back({Kind::choose_tool_group, group});
        }
    }
    if (is_enter_key(key)) {
        actions_.events.push_back({Kind::finish_tool});
    }
}

void Input::give_up_stroke() {
    if (std::exchange(is_tool_pressed_, false)) {
        actions_.events.push_back({Kind::cancel_tool});
    }
}

void Input::on_tool_button(bool is_down) {
    if (std::exchange(is_tool_pressed_, is_down) != is_down) {
        actions_.events.push_back({.kind = is_down ? Kind::press_tool : Kind::release_tool, .aim = pointer()});
    }
}

void Input::on_button(int button, bool is_down) {
    if (mode_ == MouseMode::tools && button == GLFW_MOUSE_BUTTON_LEFT) {
        return on_tool_button(is_down);
    }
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
        on_click(button);
    }
    if (!is_down && held_button_ == button) {
        held_button_.reset();
    }
}

void Input::on_click(int button) {
    if (mode_ != MouseMode::pointing) {
        act_with(button);
    } else if (button == GLFW_MOUSE_BUTTON_LEFT && seconds_since_click_) {
        seconds_since_click_.reset();
        actions_.events.push_back({Kind::double_click});
    } else if (button == GLFW_MOUSE_BUTTON_LEFT) {
        seconds_since_click_ = 0;
    }
}

/// The cursor may come back anywhere. A stroke that is dragged out of the window goes on.
void Input::forget_cursor() {
    if (!is_tool_pressed_) {
        cursor_.reset();
    }
}

void Input::on_cursor(glm::dvec2 position) {
    const glm::dvec2 moved = position - cursor_.value_or(position);
    cursor_ = position;
    has_moved_ = true;
    dragged_pixels_ += glm::length(moved);
    if (dragged_pixels_ > longest_click_pixels) {
        seconds_since_click_.reset();
    }
    if (mode_ == MouseMode::captured || held_button_) {
        const glm::dvec2 drag = moved * settings_->sensitivity * glm::dvec2(1, settings_->invert_y ? -1 : 1);
        actions_.drag += drag;
        actions_.turn.yaw += drag.x * degrees_per_pixel;
        actions_.turn.pitch -= drag.y * degrees_per_pixel;
    }
}

void Input::on_scroll(double notches) {
    if (mode_ == MouseMode::menu) {
        return;
    }
    actions_.zoom += notches;
    double whole = 0;
    scrolled_ = std::modf(scrolled_ + notches, &whole);  // touchpads send fractions
    const auto steps = static_cast<int>(whole);
    if (steps == 0) {
        return;
    }
    if (is_active(Control::flight_speed) || (mode_ == MouseMode::tools && held_button_)) {
        dragged_pixels_ += longest_click_pixels + 1;  // the button was not meant as a click
        actions_.events.push_back({Kind::change_flight_speed, steps});
    } else if (mode_ == MouseMode::tools) {
        const bool has_shift = held_.contains(GLFW_KEY_LEFT_SHIFT) || held_.contains(GLFW_KEY_RIGHT_SHIFT) ||
                               tapped_.contains(GLFW_KEY_LEFT_SHIFT);
        actions_.events.push_back({has_shift ? Kind::strengthen_tool : Kind::resize_tool, steps});
    } else {
        actions_.events.push_back({Kind::scroll_slots, -steps});
    }
}

sandbox::Actions Input::take(double seconds, Claims claims) {
    actions_.pointer = pointer();
    actions_.is_pointer_on_panel = claims.mouse && !is_tool_pressed_;
    has_moved_ = false;
    if (mode_ != MouseMode::menu) {
        add_held_keys(seconds);
    }
    // The frame of a press does not count, or on a slow machine every click would act twice and none be double.
    const double waited = std::exchange(is_new_press_, false) ? 0 : seconds;
    held_seconds_ += waited;
    if (mode_ == MouseMode::captured && held_button_ && held_seconds_ >= repeat_seconds) {
        held_seconds_ = 0;
        act_with(*held_button_);
    }
    if (seconds_since_click_ && (*seconds_since_click_ += waited) > double_click_seconds) {
        seconds_since_click_.reset();
    }
    if (std::ranges::any_of(held_, [this](int key) { return is_unbound(key); })) {
        actions_.gesture = sandbox::Gesture::holding;
    }
    tapped_.clear();
    return std::exchange(actions_, {});
}

void Input::add_held_keys(double seconds) {
    const glm::dvec2 walk(axis(Control::left, Control::right), axis(Control::back, Control::forward));
    const glm::dvec2 look(axis(Control::look_left, Control::look_right), axis(Control::look_down, Control::look_up));
    actions_.intent = {.forward = walk.y,
                       .right = walk.x,
                       .rise = is_active(Control::rise),
                       .sink = is_active(Control::sink),
                       .sprint = is_active(Control::sprint)};
    actions_.turn.yaw += look.x * arrow_degrees_per_second * seconds;
    actions_.turn.pitch += look.y * arrow_degrees_per_second * seconds;
    actions_.pan = glm::clamp(walk + look, -1.0, 1.0);
    actions_.zoom += axis(Control::zoom_out, Control::zoom_in) * zoom_notches_per_second * seconds;
}

bool Input::is_active(Control control) const {
    return std::ranges::any_of(settings_->bindings.keys_of(control),
                               [&](int key) { return held_.contains(key) || tapped_.contains(key); });
}

double Input::axis(Control negative, Control positive) const {
    return (is_active(positive) ? 1 : 0) - (is_active(negative) ? 1 : 0);
}

bool Input::is_unbound(int key) const {
    return mode_ != MouseMode::menu && !control_of(key) && !slot_of_key(key);
}

std::optional<Control> Input::control_of(int key) const {
    const std::optional<Control> control = settings_->bindings.control_of(key);
    return control && is_for_tools(*control) && mode_ != MouseMode::tools ? std::nullopt : control;
}

std::optional<glm::dvec3> Input::pointer() const {
    return mode_ == MouseMode::tools && cursor_ && direction_at_ ? std::optional(direction_at_(*cursor_))
                                                                 : std::nullopt;
}

void Input::act_with(int button) {
    if (button < std::ssize(button_actions)) {
        actions_.events.push_back({.kind = button_actions[button], .aim = pointer()});
    }
}

}  // namespace fieldstone::game

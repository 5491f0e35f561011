#include "game/input/bindings.h"

#include <algorithm>

#include <GLFW/glfw3.h>

#include "game/input/keys.h"
#include "sandbox/actions.h"

namespace fieldstone::game {
namespace {

constexpr auto controls = std::to_array<ControlInfo>({
    {Control::forward, "forward", "Forward", {GLFW_KEY_W}},
    {Control::back, "back", "Back", {GLFW_KEY_S}},
    {Control::left, "left", "Left", {GLFW_KEY_A}},
    {Control::right, "right", "Right", {GLFW_KEY_D}},
    {Control::rise, "rise", "Jump or rise", {GLFW_KEY_SPACE}},
    {Control::sink, "sink", "Sink", {GLFW_KEY_LEFT_CONTROL}},
    {Control::sprint, "sprint", "Sprint", {GLFW_KEY_LEFT_SHIFT}},
    {Control::fly, "fly", "Fly or walk", {GLFW_KEY_F, GLFW_KEY_C}},
    {Control::look_left, "look_left", "Look left", {GLFW_KEY_LEFT}},
    {Control::look_right, "look_right", "Look right", {GLFW_KEY_RIGHT}},
    {Control::look_up, "look_up", "Look up", {GLFW_KEY_UP}},
    {Control::look_down, "look_down", "Look down", {GLFW_KEY_DOWN}},
    {Control::flight_speed, "flight_speed", "Flight speed, with the wheel", {GLFW_KEY_LEFT_ALT}},
    {Control::tools, "tools", "Tool bar", {GLFW_KEY_Q}},
    {Control::picker, "picker", "Block picker", {GLFW_KEY_E}},
    {Control::console, "console", "Console", {GLFW_KEY_SLASH}},
    {Control::chat, "chat", "Chat", {GLFW_KEY_T}},
    {Control::first_corner, "first_corner", "First corner", {GLFW_KEY_V}},
    {Control::second_corner, "second_corner", "Second corner", {GLFW_KEY_B}},
    {Control::clear_selection, "clear_selection", "Clear the selection", {GLFW_KEY_X}},
    {Control::studio, "studio", "Studio", {GLFW_KEY_TAB}},
    {Control::new_seed, "new_seed", "New seed", {GLFW_KEY_R}},
    {Control::season, "season", "Next season", {GLFW_KEY_G}},
    {Control::relief, "relief", "Relief view", {GLFW_KEY_M}},
    {Control::zoom_in, "zoom_in", "Zoom in (relief)", {GLFW_KEY_PAGE_UP, GLFW_KEY_KP_ADD}},
    {Control::zoom_out, "zoom_out", "Zoom out (relief)", {GLFW_KEY_PAGE_DOWN, GLFW_KEY_KP_SUBTRACT}},
    {Control::photo, "photo", "Photo mode", {GLFW_KEY_F1}},
    {Control::screenshot, "screenshot", "Screenshot", {GLFW_KEY_F2}},
    {Control::statistics, "statistics", "Statistics", {GLFW_KEY_F3}},
    {Control::full_screen, "full_screen", "Full screen", {GLFW_KEY_F11}},
    {Control::hand_tool, "hand_tool", "Hand (tools)", {GLFW_KEY_H}},
    {Control::land_tools, "land_tools", "Land (tools)", {GLFW_KEY_L}},
    {Control::paint_tools, "paint_tools", "Paint (tools)", {GLFW_KEY_P}},
    {Control::shape_tools, "shape_tools", "Shapes (tools)", {GLFW_KEY_O}},
    {Control::line_tools, "line_tools", "Lines (tools)", {GLFW_KEY_I}},
    {Control::select_tools, "select_tools", "Select (tools)", {GLFW_KEY_K}},
    {Control::symmetry, "symmetry", "Symmetry (tools)", {GLFW_KEY_Y}},
    {Control::erase, "erase", "Erase the selection (tools)", {GLFW_KEY_DELETE}},
});

static_assert(std::ranges::is_sorted(controls, {}, &ControlInfo::control));

}  // namespace

std::span<const ControlInfo> all_controls() {
    return controls;
}

Bindings::Bindings() {
    for (const ControlInfo& info : controls) {
        keys_.emplace_back(info.default_keys.begin(), std::ranges::find(info.default_keys, 0));
    }
}

std::optional<Control> Bindings::control_of(int key) const {
    for (const ControlInfo& info : controls) {
        if (std::ranges::count(keys_of(info.control), key) > 0) {
            return info.control;
        }
    }
    return std::nullopt;
}

void Bindings::bind(Control control, std::vector<int> keys) {
    for (std::vector<int>& others : keys_) {
        std::erase_if(others, [&](int key) { return std::ranges::count(keys, key) > 0; });
    }
    keys_[static_cast<std::size_t>(control)] = std::move(keys);
}

std::string Bindings::label_of(Control control) const {
    std::string label;
    for (const int key : keys_of(control)) {
        label += (label.empty() ? "" : " or ") + key_label(key);
    }
    return label.empty() ? "no key" : label;
}

std::optional<int> slot_of_key(int key) {
    return key >= GLFW_KEY_1 && key < GLFW_KEY_1 + sandbox::hotbar_size ? std::optional(key - GLFW_KEY_1)
                                                                        : std::nullopt;
}

}  // namespace fieldstone::game

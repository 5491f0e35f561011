#pragma once

// Small parts that the menus and panels share. Users' text goes through these functions, never into an ImGui label or
// format.

#include <span>
#include <string>
#include <string_view>

#include "game/input/line_editor.h"
#include "game/ui/overlay.h"

namespace fieldstone::game {

/// Rounds down to whole coordinates, which keeps text and lines sharp.
[[nodiscard]] ImVec2 to_imgui(glm::vec2 v);
[[nodiscard]] glm::vec2 to_glm(ImVec2 v);
[[nodiscard]] glm::vec2 screen_size();

/// Draws text that wraps at the window's edge.
void draw_text(std::string_view text, ImU32 colour = colours::text, ImFont* font = nullptr);

/// Draws one line, which is cut off at `width`.
void draw_clipped_text(std::string_view text, float width, ImU32 colour);

void draw_tooltip(std::string_view text);

/// Draws a line editor as a field that fills the window's width, with a `prefix` before its text and a `hint` when
/// empty.
void draw_line(const LineEditor& line, const char* prefix, const char* hint);

/// Starts a row whose control, which comes next, fills the width after `label_width`.
void begin_row(std::string_view label, float label_width);

/// Draws a button, and returns true if it was pressed. `is_main` marks the button that the user most likely wants.
bool button(Overlay& overlay, const char* label, float width = 0, bool is_main = false);

/// Draws a row of buttons, one for each name, that fills the window's width. Returns the index of the chosen name.
[[nodiscard]] std::size_t choose(Overlay& overlay, std::span<const std::string_view> names, std::size_t chosen);

/// Draws a button for an action that cannot be undone.
bool dangerous_button(Overlay& overlay, const char* label, float width);

/// Draws a field for one line of text. Returns true when Enter is pressed.
bool text_field(Overlay& overlay, const char* name, std::string& text, const char* hint = "");

/// Draws a text field that shows only stars, and cannot be copied from.
bool password_field(Overlay& overlay, const char* name, std::string& text, const char* hint = "");

/// For an ImGui text callback: makes the string as long as ImGui needs.
void resize_text(ImGuiInputTextCallbackData& data, std::string& text);

/// Begins a window in the middle of the screen that fits its content, and scrolls if the screen is too low for that.
void begin_centred_window(const char* name, float width);

/// Begins a panel that fits its content, in the top left corner or with `side` 1 in the top right.
void begin_side_panel(const Overlay& overlay, const char* name, float side);
void end_side_panel();

/// Begins a panel that covers the whole height of the screen's right side.
void begin_docked_panel(const char* name, float width);

/// The width of a text in the current font.
[[nodiscard]] float width_of(std::string_view text);

}  // namespace fieldstone::game

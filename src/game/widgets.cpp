#include "game/widgets.h"

#include <cmath>

namespace fieldstone::game {

ImVec2 to_imgui(glm::vec2 v) {
    return {std::floor(v.x), std::floor(v.y)};
}

glm::vec2 to_glm(ImVec2 v) {
    return {v.x, v.y};
}

glm::vec2 screen_size() {
    return to_glm(ImGui::GetIO().DisplaySize);
}

void draw_text(std::string_view text, ImU32 colour, ImFont* font) {
    ImGui::PushFont(font ? font : ImGui::GetFont());
    ImGui::PushStyleColor(ImGuiCol_Text, colour);
    ImGui::PushTextWrapPos(0);
    ImGui::TextUnformatted(text.empty() ? "" : text.data(), text.empty() ? nullptr : text.data() + text.size());
    ImGui::PopTextWrapPos();
    ImGui::PopStyleColor();
    ImGui::PopFont();
}

void begin_row(std::string_view label, float label_width) {
    const float start = ImGui::GetCursorPosX();
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted(label.data(), label.data() + label.size());
    ImGui::SameLine();
    ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), start + label_width));
    ImGui::SetNextItemWidth(-1);
}

bool button(Overlay& overlay, const char* label, float width, bool is_main) {
    if (is_main) {
        ImGui::PushStyleColor(ImGuiCol_Text, colours::ground);
        ImGui::PushStyleColor(ImGuiCol_Button, colours::accent);
        ImGui::PushStyleColor(ImGuiCol_ButtonHovered, colours::of(0xffcb7a));
        ImGui::PushStyleColor(ImGuiCol_ButtonActive, colours::of(0xffdda3));
    }
    const bool is_pressed = ImGui::Button(label, {width, 0});
    ImGui::PopStyleColor(is_main ? 4 : 0);
    overlay.log_place(label);
    return is_pressed;
}

bool text_field(Overlay& overlay, const char* name, std::string& text, const char* hint) {
    const auto resize = [](ImGuiInputTextCallbackData* data) {
        resize_text(*data, *static_cast<std::string*>(data->UserData));
        return 0;
    };
    ImGui::PushID(name);
    const bool is_entered = ImGui::InputTextWithHint(
        "", hint, text.data(), text.capacity() + 1,
        ImGuiInputTextFlags_CallbackResize | ImGuiInputTextFlags_EnterReturnsTrue, resize, &text);
    ImGui::PopID();
    overlay.log_place(name);
    return is_entered;
}

void resize_text(ImGuiInputTextCallbackData& data, std::string& text) {
    text.resize(data.BufTextLen);
    data.Buf = text.data();
}

void begin_centred_window(const char* name, float width) {
    const glm::vec2 room = screen_size() - 16.0f;
    ImGui::SetNextWindowPos(to_imgui(screen_size() / 2.0f), ImGuiCond_Always, {0.5f, 0.5f});
    ImGui::SetNextWindowSizeConstraints({std::min(width, room.x), 0}, {std::min(width, room.x), room.y});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
    ImGui::Begin(name, nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove);
    ImGui::PopStyleVar();
}

}  // namespace fieldstone::game

#include "game/ui/widgets.h"

#include <algorithm>
#include <cmath>

#include "sandbox/labels.h"

namespace fieldstone::game {
namespace {

bool field(Overlay& overlay, const char* name, std::string& text, const char* hint, ImGuiInputTextFlags flags) {
    const auto resize = [](ImGuiInputTextCallbackData* data) {
        resize_text(*data, *static_cast<std::string*>(data->UserData));
        return 0;
    };
    ImGui::PushID(name);
    const bool is_entered = ImGui::InputTextWithHint(
        "", hint, text.data(), text.capacity() + 1,
        flags | ImGuiInputTextFlags_CallbackResize | ImGuiInputTextFlags_EnterReturnsTrue, resize, &text);
    ImGui::PopID();
    overlay.log_place(name);
    return is_entered;
}

}  // namespace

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

void draw_clipped_text(std::string_view text, float width, ImU32 colour) {
    const glm::vec2 corner = to_glm(ImGui::GetCursorScreenPos());
    ImGui::PushClipRect(to_imgui(corner), to_imgui(corner + glm::vec2(width, 2 * ImGui::GetFontSize())), true);
    ImGui::PushStyleColor(ImGuiCol_Text, colour);
    ImGui::TextUnformatted(std::string(text).c_str());
    ImGui::PopStyleColor();
    ImGui::PopClipRect();
}

void draw_tooltip(std::string_view text) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImGui::GetStyle().FramePadding);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, ImGui::GetStyle().FrameRounding);
    ImGui::BeginTooltip();
    ImGui::TextUnformatted(std::string(text).c_str());
    ImGui::EndTooltip();
    ImGui::PopStyleVar(2);
}

float width_of(std::string_view text) {
    return ImGui::GetFont()->CalcTextSizeA(ImGui::GetFontSize(), FLT_MAX, 0, text.data(), text.data() + text.size()).x;
}

void draw_line(const LineEditor& line, const char* prefix, const char* hint) {
    const float height = ImGui::GetFontSize();
    const glm::vec2 padding = to_glm(ImGui::GetStyle().FramePadding);
    const glm::vec2 low = to_glm(ImGui::GetCursorScreenPos());
    const glm::vec2 size(ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight());
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddRectFilled(to_imgui(low), to_imgui(low + size), colours::raised, ImGui::GetStyle().FrameRounding);
    canvas.AddText(to_imgui(low + padding), colours::accent, prefix);

    // A long text moves to the left, as far as it takes to keep the cursor in sight.
    glm::vec2 start = low + padding + glm::vec2(width_of(prefix), 0);
    canvas.PushClipRect(to_imgui({start.x, low.y}), to_imgui(low + size), true);
    const float cursor = width_of(std::string_view(line.text()).substr(0, line.cursor()));
    start.x = std::min(start.x, low.x + size.x - 2 * padding.x - cursor);
    if (line.text().empty()) {
        canvas.AddText(to_imgui(start + glm::vec2(height / 3, 0)), colours::faint, hint);
    }
    canvas.AddText(to_imgui(start), colours::text, line.text().c_str());
    canvas.AddRectFilled(to_imgui(start + glm::vec2(cursor, 0)),
                         to_imgui(start + glm::vec2(cursor + std::max(2.0f, height / 9), height)), colours::accent);
    canvas.PopClipRect();
    ImGui::Dummy(to_imgui(size));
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

std::size_t choose(Overlay& overlay, std::span<const std::string_view> names, std::size_t chosen) {
    const float gap = 4 * overlay.scale();
    const float width = (ImGui::GetContentRegionAvail().x + gap) / static_cast<float>(names.size()) - gap;
    std::size_t pressed = chosen;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (i > 0) {
            ImGui::SameLine(0, gap);
        }
        pressed = button(overlay, sandbox::capitalised(names[i]).c_str(), width, /*is_main=*/i == chosen) ? i : pressed;
    }
    return pressed;
}

bool dangerous_button(Overlay& overlay, const char* label, float width) {
    ImGui::PushStyleColor(ImGuiCol_Button, colours::of(0x8f2c25));
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, colours::of(0xb03a31));
    ImGui::PushStyleColor(ImGuiCol_ButtonActive, colours::of(0xc9483e));
    const bool is_pressed = button(overlay, label, width);
    ImGui::PopStyleColor(3);
    return is_pressed;
}

bool text_field(Overlay& overlay, const char* name, std::string& text, const char* hint) {
    return field(overlay, name, text, hint, ImGuiInputTextFlags_None);
}

bool password_field(Overlay& overlay, const char* name, std::string& text, const char* hint) {
    return field(overlay, name, text, hint, ImGuiInputTextFlags_Password);
}

void resize_text(ImGuiInputTextCallbackData& data, std::string& text) {
    text.resize(data.BufTextLen);
    data.Buf = text.data();
}

void begin_side_panel(const Overlay& overlay, const char* name, float side) {
    constexpr float full_width = 290;
    constexpr float gap = 4;
    const float margin = screen_margin * overlay.scale();
    const float width = std::min(full_width * overlay.scale(), screen_size().x / 2 - 1.5f * margin);
    const float above_hotbar = screen_size().y - margin - 72 * overlay.scale();
    ImGui::SetNextWindowPos(to_imgui({margin + side * (screen_size().x - 2 * margin - width), margin}));
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, above_hotbar});
    ImGui::PushStyleColor(ImGuiCol_WindowBg, colours::of(0x12181c, 225));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, to_imgui(glm::vec2(8 * overlay.scale())));
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, to_imgui(glm::vec2(gap * overlay.scale())));
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, to_imgui(glm::vec2(6, 4) * overlay.scale()));
    ImGui::Begin(name, nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoNav | ImGuiWindowFlags_NoFocusOnAppearing);
}

void end_side_panel() {
    ImGui::End();
    ImGui::PopStyleVar(3);
    ImGui::PopStyleColor();
}

void begin_docked_panel(const char* name, float width) {
    ImGui::SetNextWindowPos({screen_size().x - width, 0});
    ImGui::SetNextWindowSize({width, screen_size().y});
    ImGui::PushStyleColor(ImGuiCol_WindowBg, colours::ground);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::Begin(name, nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();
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

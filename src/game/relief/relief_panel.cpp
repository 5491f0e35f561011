#include "game/relief/relief_panel.h"

#include <imgui.h>

namespace fieldstone::game {
namespace {

/// In font sizes.
constexpr float slider_width = 11;
constexpr float message_width = 20;

void draw_swatch(const char* name, glm::vec3& colour, ImGuiColorEditFlags flags = 0) {
    ImGui::ColorEdit3(name, &colour.x, ImGuiColorEditFlags_NoInputs | flags);
}

void draw_band(const char* name, glm::vec3& colour, double& line, const char* format, const view::ReliefScale& scale) {
    ImGui::PushID(name);
    draw_swatch(name, colour, ImGuiColorEditFlags_NoLabel);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(slider_width * ImGui::GetFontSize());
    ImGui::SliderScalar("##line", ImGuiDataType_Double, &line, &scale.low, &scale.high, format,
                        ImGuiSliderFlags_AlwaysClamp);
    ImGui::PopID();
}

void draw_style(render::ReliefStyle& style, bool& is_rotating, const view::ReliefScale& scale) {
    if (ImGui::RadioButton("Paint", style.is_painted)) {
        style.is_painted = true;
    }
    ImGui::SameLine();
    if (ImGui::RadioButton("Height bands", !style.is_painted)) {
        style.is_painted = false;
    }
    if (!style.is_painted) {
        draw_band("Snow", style.snow, style.lines.snow, "Snow above %.0f", scale);
        draw_band("Rock", style.rock, style.lines.rock, "Rock above %.0f", scale);
    }
    draw_band("Water", style.water, style.lines.water, "Sea level %.0f", scale);
    if (!style.is_painted) {
        draw_swatch("Grass", style.grass);
        ImGui::SameLine();
        draw_swatch("Sand", style.sand);
        ImGui::Checkbox("Blended", &style.is_blended);
        ImGui::SameLine();
    }
    ImGui::Checkbox("Trees", &style.shows_trees);
    ImGui::Checkbox("Rotate", &is_rotating);
    ImGui::SameLine();
    if (ImGui::Button("Reset")) {
        style = {.lines = scale.suited, .is_painted = style.is_painted};
    }
}

void draw_missing_surface(const std::string& message) {
    ImGui::PushTextWrapPos(message_width * ImGui::GetFontSize());
    ImGui::TextUnformatted(message.c_str());
    ImGui::PopTextWrapPos();
}

}  // namespace

void draw_relief_panel(view::ReliefMode& relief) {
    if (!relief.has_surface()) {
        draw_missing_surface(relief.fault());
    } else if (const std::optional<view::ReliefScale> scale = relief.scale()) {
        draw_style(relief.style(), relief.is_rotating(), *scale);
    }
}

}  // namespace fieldstone::game

#include "game/menus/settings_panel.h"

#include <cmath>
#include <utility>

#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include "base/logging.h"
#include "base/text.h"
#include "fieldstone/error.h"
#include "game/game.h"
#include "game/input/keys.h"
#include "game/ui/widgets.h"

namespace fieldstone::game {
namespace {

constexpr float label_width = 150;
constexpr std::size_t keys_shown = 2;

void draw_slider(Overlay& overlay, const char* label, double& value, Settings::Limits limits, const char* format,
                 ImGuiSliderFlags flags = 0) {
    ImGui::PushID(label);
    begin_row(label, label_width * overlay.scale());
    ImGui::SliderScalar("", ImGuiDataType_Double, &value, &limits.least, &limits.most, format,
                        ImGuiSliderFlags_AlwaysClamp | flags);
    overlay.log_place(label);
    ImGui::PopID();
}

void draw_quality(Overlay& overlay, std::optional<Quality>& quality) {
    std::vector<std::string_view> names{"auto"};
    names.insert(names.end(), quality_names.begin(), quality_names.end());
    begin_row("Quality", label_width * overlay.scale());
    const std::size_t chosen = choose(overlay, names, quality ? static_cast<std::size_t>(*quality) + 1 : 0);
    quality = chosen > 0 ? std::optional(static_cast<Quality>(chosen - 1)) : std::nullopt;
}

}  // namespace

SettingsPanel::SettingsPanel() {
    try {
        settings_ = draft_ = saved_ = load_settings(settings_file());
    } catch (const Error& error) {
        log(LogLevel::warning, "{}\nThe default settings are used, and that file is left as it is.", error.what());
        const std::string_view report = error.what();
        warning_ = fmt::format("The default settings are in use. {}", report.substr(0, report.find('\n')));
    }
}

bool SettingsPanel::handle(const Event& event) {
    if (!is_open_ || !event.is_key_press() || (!rebinding_ && event.code != GLFW_KEY_ESCAPE)) {
        return false;
    }
    if (const std::optional<Rebinding> rebinding = std::exchange(rebinding_, std::nullopt)) {
        rebind(*rebinding, event.code);
    } else {
        is_open_ = false;
    }
    commit();
    return true;
}

void SettingsPanel::rebind(Rebinding rebinding, int key) {
    if (key_name(key).empty() || slot_of_key(key)) {
        return;
    }
    std::vector<int> keys = draft_.bindings.keys_of(rebinding.control);
    if (rebinding.slot < keys.size()) {
        keys.erase(keys.begin() + static_cast<std::ptrdiff_t>(rebinding.slot));
    }
    if (key != GLFW_KEY_BACKSPACE) {
        std::erase(keys, key);
        keys.insert(keys.begin() + static_cast<std::ptrdiff_t>(std::min(rebinding.slot, keys.size())), key);
    }
    draft_.bindings.bind(rebinding.control, keys);
}

void SettingsPanel::draw(Overlay& overlay) {
    begin_centred_window("Settings", 540 * overlay.scale());
    draw_text("Settings", colours::text, overlay.fonts().heading);
    ImGui::SameLine(ImGui::GetContentRegionMax().x - 200 * overlay.scale() - ImGui::GetStyle().ItemSpacing.x);
    if (button(overlay, "Defaults", 100 * overlay.scale())) {
        draft_ = {};
    }
    ImGui::SameLine();
    is_open_ = !button(overlay, "Done", 100 * overlay.scale(), /*is_main=*/true);
    if (!warning_.empty()) {
        draw_text(warning_, colours::fault);
    }
    draw_general(overlay);
    ImGui::Separator();
    draw_text(rebinding_ ? "Press a key. Backspace clears it; Esc leaves it." : "Click a key to change it.",
              colours::quiet);
    for (const ControlInfo& info : all_controls()) {
        draw_keys(overlay, info);
    }
    ImGui::End();

    if (!is_open_) {
        rebinding_.reset();
    }
    if (ImGui::IsAnyItemActive() && is_open_) {
        settings_.field_of_view = draft_.field_of_view;
        settings_.volume = draft_.volume;
    } else {
        commit();
    }
}

void SettingsPanel::draw_general(Overlay& overlay) {
    draw_quality(overlay, draft_.quality);
    const double shown_view = draft_.view.value_or(view::suitable_view());
    double view = shown_view;
    draw_slider(overlay, "View distance", view, {WorldOptions::shortest_view, WorldOptions::longest_view},
                "%.0f blocks", ImGuiSliderFlags_Logarithmic);
    if (view != shown_view) {
        const double step = std::max(16.0, std::exp2(std::floor(std::log2(view)) - 3));
        draft_.view = static_cast<int>(std::round(view / step) * step);
    }
    draw_slider(overlay, "Field of view", draft_.field_of_view, Settings::field_of_view_limits, "%.0f°");
    draw_slider(overlay, "Mouse sensitivity", draft_.sensitivity, Settings::sensitivity_limits, "%.2f",
                ImGuiSliderFlags_Logarithmic);
    draw_slider(overlay, "Interface scale", draft_.ui_scale, Settings::ui_scale_limits, "%.1f");
    draw_slider(overlay, "Volume", draft_.volume, Settings::volume_limits, "%.0f%%");
    begin_row(" ", label_width * overlay.scale());
    ImGui::Checkbox("Invert Y", &draft_.invert_y);
    overlay.log_place("Invert Y");
    ImGui::SameLine();
    ImGui::Checkbox("Vsync", &draft_.vsync);
}

void SettingsPanel::draw_keys(Overlay& overlay, const ControlInfo& info) {
    const std::vector<int>& keys = draft_.bindings.keys_of(info.control);
    ImGui::PushID(info.name);
    begin_row(info.label, label_width * overlay.scale());
    const float width = (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / keys_shown;
    for (std::size_t slot = 0; slot < keys_shown; ++slot) {
        const bool is_waiting = rebinding_ && rebinding_->control == info.control && rebinding_->slot == slot;
        const std::string key = slot < keys.size() ? key_label(keys[slot]) : "";
        ImGui::PushStyleColor(ImGuiCol_Button, is_waiting ? ImGui::GetColorU32(ImGuiCol_SliderGrab) : colours::raised);
        if (ImGui::Button(fmt::format("{} ###{}", is_waiting ? "Press a key" : key, slot).c_str(), {width, 0})) {
            rebinding_ = {info.control, slot};
        }
        ImGui::PopStyleColor();
        if (slot == 0) {
            overlay.log_place(info.name);
            ImGui::SameLine();
        }
    }
    ImGui::PopID();
}

void SettingsPanel::commit() {
    settings_ = draft_;
    if (std::exchange(saved_, settings_) == settings_) {
        return;
    }
    try {
        const std::optional<std::filesystem::path> kept = save_settings(settings_, settings_file());
        warning_ = kept ? "The damaged settings are kept in " + printable(kept->string()) : "";
    } catch (const Error& error) {
        warning_ = error.what();
    }
    if (!warning_.empty()) {
        log_line(LogLevel::warning, warning_);
    }
}

}  // namespace fieldstone::game

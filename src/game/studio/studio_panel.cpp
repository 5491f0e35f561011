#include "game/studio/studio_panel.h"

#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "base/files/files.h"
#include "base/text.h"
#include "fieldstone/error.h"
#include "game/studio/parameter_controls.h"
#include "game/ui/widgets.h"

namespace fieldstone::game {
namespace {

/// Half-typed numbers and names would make the world lurch, so the text waits for a pause.
constexpr double pause_before_applying_seconds = 0.35;

}  // namespace

void StudioPanel::update(double seconds, bool is_open) {
    if (!is_open) {
        is_saving_ = false;
        editor_.set_has_keyboard(false);
    }
    if (seconds_since_typing_ &&
        (!editor_.has_keyboard() || (*seconds_since_typing_ += seconds) > pause_before_applying_seconds)) {
        submit_text();
    }
    if (is_open && !seconds_since_typing_) {
        if (std::string text = sandbox_.recipe().text_with_values(); shared_text_ != text) {
            editor_.set_text(text);
            shared_text_ = std::move(text);
        }
    }
}

void StudioPanel::submit_text() {
    seconds_since_typing_.reset();
    shared_text_ = editor_.text();
    sandbox_.recipe().set_text_and_values(*shared_text_);
}

bool StudioPanel::back_out(const Overlay& overlay) {
    if (editor_.back_out()) {
        return true;
    }
    gives_up_keyboard_ = overlay.claims().typing;
    return std::exchange(is_saving_, false) || gives_up_keyboard_;
}

void StudioPanel::draw(Overlay& overlay) {
    const glm::vec2 room = screen_size();
    width_ =
        std::floor(std::min(width_ > 0 ? width_ : std::max(room.x * 0.45f, 440 * overlay.scale()), room.x * 0.85f));
    begin_docked_panel("Studio", width_);
    draw_heading(overlay);

    const auto rows = static_cast<float>(sandbox_.recipe().recipe().parameters().size() + 1);
    const float row_height = ImGui::GetFrameHeightWithSpacing();
    ImGui::BeginChild("parameters", {0, std::min(rows * row_height, room.y * 0.4f)});
    draw_parameter_controls(overlay, sandbox_.recipe());
    ImGui::EndChild();

    const float editor_height = ImGui::GetContentRegionAvail().y - ImGui::GetTextLineHeightWithSpacing();
    draw_editor(overlay, std::max(editor_height, row_height));
    draw_status();
    draw_grip(overlay);
    ImGui::End();

    if (is_saving_) {
        draw_save_dialog(overlay);
    }
    if (std::exchange(gives_up_keyboard_, false)) {
        ImGui::SetWindowFocus(nullptr);
    }
}

void StudioPanel::draw_heading(Overlay& overlay) {
    const std::optional<std::filesystem::path> file = sandbox_.file().path();
    const float button_width = 88 * overlay.scale();
    const float spacing = ImGui::GetStyle().ItemSpacing.x;
    draw_text("Studio", colours::text, overlay.fonts().heading);
    ImGui::SameLine(ImGui::GetContentRegionMax().x + spacing - (file ? 3.0f : 2.0f) * (button_width + spacing));

    wants_export_ |= button(overlay, "Export", button_width);
    ImGui::SameLine();
    if (file) {
        if (button(overlay, "Save", button_width) && !save(*file)) {
            sandbox_.notify(save_fault_, 8);
        }
        ImGui::SameLine();
    }
    if (button(overlay, "Save As", button_width)) {
        begin_saving();
    }
}

void StudioPanel::begin_saving() {
    is_saving_ = true;
    save_path_ = sandbox_.file().suggested_path().string();
    save_fault_.clear();
    editor_.set_has_keyboard(false);
}

void StudioPanel::draw_editor(Overlay& overlay, float height) {
    const CodeEditor::Activity activity = editor_.draw(overlay, "text", {0, height}, sandbox_.recipe().fault());
    if (activity.has_dragged) {
        submit_text();
    } else if (activity.has_typed) {
        seconds_since_typing_ = 0;
    }
    const std::optional<std::filesystem::path> file = sandbox_.file().path();
    if (activity.wants_to_save && !file) {
        begin_saving();
    } else if (activity.wants_to_save && !save(*file)) {
        sandbox_.notify(save_fault_, 8);
    }
}

/// The left edge can be dragged.
void StudioPanel::draw_grip(const Overlay& overlay) {
    ImGui::SetCursorPos({0, 0});
    ImGui::InvisibleButton(
        "grip", {ImGui::GetStyle().WindowPadding.x, ImGui::GetWindowHeight() - 2 * ImGui::GetStyle().WindowPadding.y});
    if (ImGui::IsItemHovered() || ImGui::IsItemActive()) {
        ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    }
    if (ImGui::IsItemActive()) {
        width_ = std::max(width_ - ImGui::GetIO().MouseDelta.x, 360 * overlay.scale());
    }
}

void StudioPanel::draw_status() {
    const std::optional<sandbox::Fault>& fault = sandbox_.recipe().fault();
    if (!fault) {
        const std::optional<std::filesystem::path> file = sandbox_.file().path();
        draw_text(file ? "Follows " + file->filename().string() + " as any editor saves it"
                       : "The world changes as you type, or drag a number",
                  colours::quiet);
        return;
    }
    draw_text(fault->line > 0 ? fmt::format("Line {} has a fault; click to see it", fault->line) : fault->cause,
              colours::fault);
    if (ImGui::IsItemClicked()) {
        editor_.go_to(*fault);
    }
}

void StudioPanel::draw_save_dialog(Overlay& overlay) {
    begin_centred_window("Save As", 620 * overlay.scale());
    draw_text("Save As", colours::text, overlay.fonts().heading);
    draw_text("The file gets the text, with the parameters and the seed as they are now.", colours::quiet);
    if (ImGui::IsWindowAppearing()) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(-1);
    const bool is_entered = text_field(overlay, "path", save_path_);
    if (ImGui::IsItemEdited()) {
        save_fault_.clear();
    }

    std::error_code ignored;
    const std::filesystem::path file = typed_path(save_path_, sandbox::user_recipes_folder(), ".toml");
    const bool replaces = std::filesystem::is_regular_file(file, ignored) && file != sandbox_.file().path();
    if (replaces || !save_fault_.empty()) {
        draw_text(save_fault_.empty() ? "That file exists already." : save_fault_, colours::fault);
    }
    const float button_width = 120 * overlay.scale();
    if (button(overlay, replaces ? "Replace" : "Save file", button_width, !replaces) || (is_entered && !replaces)) {
        is_saving_ = !save(file);
    }
    ImGui::SameLine();
    is_saving_ &= !button(overlay, "Cancel", button_width);
    ImGui::End();
}

bool StudioPanel::save(const std::filesystem::path& file) {
    if (seconds_since_typing_) {
        submit_text();
    }
    try {
        sandbox_.file().save_as(file);
        sandbox_.notify("Saved " + printable(file.string()), 5);
        return true;
    } catch (const Error& error) {
        save_fault_ = error.what();
        return false;
    }
}

}  // namespace fieldstone::game

#include "game/exporting/export_panel.h"

#include <cmath>

#include "base/text.h"
#include "game/ui/widgets.h"
#include "sandbox/labels.h"

namespace fieldstone::game {
namespace {

// These lengths are before the interface's scaling.
constexpr float export_panel_width = 400;
constexpr float export_label_width = 92;
constexpr float export_gap = 4;

void draw_export_outcome(const CommandResult& outcome) {
    const std::size_t end = std::min(outcome.text.find('\n'), outcome.text.size());
    const std::string first_line = printable(outcome.text.substr(0, end));
    if (outcome.has_failed()) {
        return draw_text(sandbox::capitalised(first_line), colours::fault);
    }
    draw_text("Wrote " + first_line, colours::notice);
    for (std::size_t start = end + 1; start < outcome.text.size();) {
        const std::size_t length = std::min(outcome.text.find('\n', start), outcome.text.size()) - start;
        draw_text(sandbox::capitalised(outcome.text.substr(start, length)), colours::quiet);
        start += length + 1;
    }
}

}  // namespace

void ExportPanel::draw(Overlay& overlay) {
    const float scale = overlay.scale();
    width_ = std::floor(std::min(export_panel_width * scale, 0.6f * screen_size().x));
    begin_docked_panel("Export", width_);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, to_imgui(glm::vec2(export_gap, export_gap + 1) * scale));
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, to_imgui(glm::vec2(6, 4) * scale));
    draw_text("Export", colours::text, overlay.fonts().heading);
    ImGui::SameLine(ImGui::GetContentRegionMax().x - 70 * scale);
    closes_ |= button(overlay, "Close", 70 * scale);

    ImGui::BeginChild("controls");
    const auto purpose = static_cast<std::size_t>(dialog_.purpose());
    if (const std::size_t chosen = choose(overlay, sandbox::export_purpose_labels, purpose); chosen != purpose) {
        dialog_.set_purpose(static_cast<sandbox::ExportPurpose>(chosen));
    }
    ImGui::Separator();
    draw_presets(overlay);
    for (const sandbox::ExportField& field : dialog_.fields()) {
        if (field.label == "Format") {
            ImGui::Separator();
        }
        draw_field(overlay, field);
    }
    ImGui::Separator();
    draw_writing(overlay);
    ImGui::EndChild();
    ImGui::PopStyleVar(2);
    ImGui::End();
    if (std::exchange(gives_up_keyboard_, false)) {
        ImGui::SetWindowFocus(nullptr);
    }
}

void ExportPanel::draw_presets(Overlay& overlay) {
    const auto presets = dialog_.presets();
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    const float width = (ImGui::GetContentRegionAvail().x + gap) / static_cast<float>(presets.size()) - gap;
    for (const auto& [label, box] : presets) {
        if (label != presets.front().label) {
            ImGui::SameLine();
        }
        ImGui::BeginDisabled(!box);
        if (button(overlay, std::string(label).c_str(), width, box == dialog_.editor().box()) && box) {
            dialog_.choose_box(*box);
        }
        ImGui::EndDisabled();
    }
}

void ExportPanel::draw_field(Overlay& overlay, const sandbox::ExportField& field) {
    using Type = sandbox::ExportField::Type;
    const std::string label(field.label);
    sandbox::ExportField changed = field;
    ImGui::PushID(label.c_str());
    if (field.type == Type::toggle) {
        bool is_on = field.value != 0;
        ImGui::Checkbox(label.c_str(), &is_on);
        overlay.log_place(label);
        changed.value = is_on ? 1 : 0;
    } else {
        begin_row(label, export_label_width * overlay.scale());
        if (field.type == Type::choice) {
            changed.value = static_cast<int>(choose(overlay, field.choices, field.value));
        } else {
            text_field(overlay, label.c_str(), changed.text, std::string(field.example).c_str());
        }
    }
    ImGui::PopID();
    if (changed.value != field.value || changed.text != field.text) {
        dialog_.set(changed);
    }
}

void ExportPanel::draw_writing(Overlay& overlay) {
    draw_text(dialog_.size());
    if (dialog_.fault().empty()) {
        draw_text(dialog_.estimate(), colours::quiet);
    } else {
        draw_text(sandbox::capitalised(dialog_.fault()), colours::fault);
    }
    if (const std::optional<double> progress = dialog_.progress()) {
        const float cancel_width = 80 * overlay.scale();
        ImGui::PushStyleColor(ImGuiCol_PlotHistogram, colours::accent);
        ImGui::ProgressBar(static_cast<float>(*progress), {-cancel_width - ImGui::GetStyle().ItemSpacing.x, 0}, "");
        ImGui::PopStyleColor();
        ImGui::SameLine();
        if (button(overlay, "Cancel", cancel_width)) {
            dialog_.cancel();
        }
        return;
    }
    ImGui::BeginDisabled(!dialog_.fault().empty());
    if (button(overlay, "Write", ImGui::GetContentRegionAvail().x, /*is_main=*/true)) {
        dialog_.write();
    }
    ImGui::EndDisabled();
    if (dialog_.outcome()) {
        draw_export_outcome(*dialog_.outcome());
    }
}

}  // namespace fieldstone::game

#include "game/tools/clipboard_list.h"

#include <utility>

#include "game/ui/widgets.h"

namespace fieldstone::game {

void ClipboardList::draw(Overlay& overlay, sandbox::Sandbox& sandbox) {
    sandbox::KeptClipboards& clipboards = sandbox.builder().clipboards();
    if (std::exchange(last_frame_, ImGui::GetFrameCount()) != ImGui::GetFrameCount() - 1) {
        clipboards.refresh();  // another program may have changed the folder while the list was hidden
        question_ = Question::none;
    }
    if (std::exchange(revision_, clipboards.revision()) != clipboards.revision()) {
        thumbnails_.clear();
    }
    if (button(overlay, "Keep the clipboard", ImGui::GetContentRegionAvail().x)) {
        clipboards.keep();
    }
    draw_text(clipboards.list().empty() ? "Copy something and keep it, to paste it in any of your worlds."
                                        : "Click a picture to paste it.",
              colours::quiet);
    for (int row = 0; const store::KeptClipboard& kept : clipboards.list()) {
        ImGui::PushID(row++);
        draw_row(overlay, clipboards, kept);
        ImGui::PopID();
    }
}

void ClipboardList::draw_row(Overlay& overlay, sandbox::KeptClipboards& clipboards, const store::KeptClipboard& kept) {
    const float gap = 4 * overlay.scale();
    const float side = 2 * ImGui::GetFrameHeight() + ImGui::GetTextLineHeight() / 2;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {2 * gap, gap});
    if (draw_thumbnail(overlay, kept, side)) {
        clipboards.load(kept.name);
    }
    ImGui::SameLine();
    ImGui::BeginGroup();
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {gap, gap / 2});
    const float width = ImGui::GetContentRegionAvail().x;
    if (question_ != Question::none && subject_ == kept.name) {
        draw_question(overlay, clipboards, width);
    } else {
        const bool is_sound = kept.fault.empty();
        draw_clipped_text(kept.name, width, colours::text);
        draw_clipped_text(is_sound ? sandbox::size_text({{}, BlockPos{} + (kept.head.size - 1)}) : "Cannot be read",
                          width, is_sound ? colours::quiet : colours::fault);
        draw_buttons(overlay, kept.name, width);
    }
    ImGui::PopStyleVar();
    ImGui::EndGroup();
    ImGui::PopStyleVar();
}

bool ClipboardList::draw_thumbnail(Overlay& overlay, const store::KeptClipboard& kept, float side) {
    const glm::vec2 corner = to_glm(ImGui::GetCursorScreenPos());
    const bool is_clicked = ImGui::Button("##thumbnail", {side, side});
    overlay.log_place("Paste " + kept.name);
    if (ImGui::IsItemHovered()) {
        draw_tooltip(kept.fault.empty() ? kept.name : kept.name + ": " + kept.fault);
    }
    if (ImGui::IsItemVisible() && kept.fault.empty()) {
        const auto [thumbnail, is_new] = thumbnails_.try_emplace(kept.name);
        if (is_new) {
            upload_picture(thumbnail->second, kept.head.thumbnail);
        }
        ImGui::GetWindowDrawList()->AddImage(id_of(thumbnail->second), to_imgui(corner), to_imgui(corner + side));
    }
    return is_clicked;
}

void ClipboardList::draw_buttons(Overlay& overlay, const std::string& name, float width) {
    const auto offer = [&](const std::string& label, Question question) {
        if (ImGui::Button(label.c_str(), {(width - ImGui::GetStyle().ItemSpacing.x) / 2, 0})) {
            question_ = question;
            is_new_question_ = true;
            subject_ = new_name_ = name;
        }
        overlay.log_place(label + " " + name);
    };
    offer("Rename", Question::new_name);
    ImGui::SameLine();
    offer("Delete", Question::deletion);
}

/// Cancel lies where Delete was, so that a double click deletes nothing.
void ClipboardList::draw_question(Overlay& overlay, sandbox::KeptClipboards& clipboards, float width) {
    const float button_width = (width - ImGui::GetStyle().ItemSpacing.x) / 2;
    bool is_confirmed = false;
    if (question_ == Question::new_name) {
        if (std::exchange(is_new_question_, false)) {
            ImGui::SetKeyboardFocusHere();
        }
        ImGui::SetNextItemWidth(width);
        is_confirmed = text_field(overlay, "clipboard's name", new_name_);
        is_confirmed |= button(overlay, "OK", button_width, /*is_main=*/true);
    } else {
        draw_clipped_text(subject_, width, colours::text);
        draw_clipped_text("Delete it for good?", width, colours::fault);
        is_confirmed = dangerous_button(overlay, "Delete it", button_width);
    }
    ImGui::SameLine();
    if (is_confirmed && question_ == Question::deletion) {
        clipboards.remove(subject_);
    } else if (is_confirmed && new_name_ != subject_) {
        clipboards.rename(subject_, new_name_);
    }
    if (button(overlay, "Cancel", button_width) || is_confirmed) {
        question_ = Question::none;
    }
}

}  // namespace fieldstone::game

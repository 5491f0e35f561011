#include "game/photo/photo_panel.h"

#include <algorithm>

#include <fmt/format.h>

#include "game/ui/hud.h"
#include "game/ui/widgets.h"

namespace fieldstone::game {
namespace {

using sandbox::PhotoTab;

constexpr float photo_label_width = 98;
constexpr std::size_t most_mark_rows = 6;

/// The width of each of some controls that share the rest of a row.
float shared_width(int count) {
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    return (ImGui::GetContentRegionAvail().x + gap) / static_cast<float>(count) - gap;
}

/// A thin line along the bottom of the screen, until the still is finished.
void draw_refinement(const Overlay& overlay, double share) {
    if (share > 0 && share < 1) {
        const glm::vec2 screen = screen_size();
        ImGui::GetBackgroundDrawList()->AddRectFilled(to_imgui({0, screen.y - 3 * overlay.scale()}),
                                                      to_imgui({screen.x * share, screen.y}),
                                                      colours::of(0xf0b55a, 190));
    }
}

}  // namespace

void PhotoPanel::draw(Overlay& overlay, const Bindings& bindings, std::string_view notice) {
    if (const sandbox::Shoot* const shoot = photo_.shoot()) {
        draw_progress(overlay, shoot->share(), screen_size().x, shoot->label());
    } else if (photo_.is_previewing()) {
        draw_notice(overlay, "Esc stops the preview", screen_size().x);
        return;
    } else {
        draw_refinement(overlay, photo_.refinement());
        if (photo_.shows_panel()) {
            draw_panel(overlay, bindings);
        }
    }
    if (!notice.empty()) {
        draw_notice(overlay, notice, screen_size().x);
    }
}

void PhotoPanel::draw_panel(Overlay& overlay, const Bindings& bindings) {
    begin_side_panel(overlay, "Photo mode", 1);
    ImGui::PushStyleColor(ImGuiCol_FrameBg, colours::of(0x2a363e));
    draw_heading(overlay);
    tab_ = static_cast<PhotoTab>(choose(overlay, sandbox::photo_tab_labels, static_cast<std::size_t>(tab_)));
    ImGui::Separator();
    if (tab_ == PhotoTab::picture) {
        draw_format(overlay);
    } else if (tab_ == PhotoTab::film) {
        draw_marks(overlay);
    }
    draw_sliders(overlay);
    ImGui::Separator();
    if (tab_ == PhotoTab::film) {
        draw_film_buttons(overlay);
    } else {
        if (tab_ == PhotoTab::view) {
            if (button(overlay, "Reset", shared_width(3))) {
                photo_.reset();
            }
            ImGui::SameLine();
        }
        if (button(overlay, "Save a picture", shared_width(1), /*is_main=*/true)) {
            photo_.save_picture();
        }
        draw_text(fmt::format("Drag to look, and fly as usual. The wheel zooms, H hides this, and {} saves.",
                              bindings.label_of(Control::screenshot)),
                  colours::quiet);
    }
    ImGui::PopStyleColor();
    end_side_panel();
}

void PhotoPanel::draw_heading(Overlay& overlay) {
    const float width = 58 * overlay.scale();
    ImGui::AlignTextToFramePadding();
    draw_text("Photo mode");
    ImGui::SameLine(ImGui::GetContentRegionMax().x - 2 * width - ImGui::GetStyle().ItemSpacing.x);
    if (button(overlay, "Hide", width)) {
        photo_.toggle_panel();
    }
    ImGui::SameLine();
    leaves_ |= button(overlay, "Leave", width);
}

void PhotoPanel::draw_sliders(Overlay& overlay) {
    for (const sandbox::PhotoSlider& slider : sandbox::photo_sliders()) {
        if (slider.tab != tab_ || !slider.applies_to(photo_.settings())) {
            continue;
        }
        int position = slider.position(photo_.settings());
        begin_row(slider.label, photo_label_width * overlay.scale());
        if (ImGui::SliderInt(fmt::format("##{}", slider.label).c_str(), &position, 0, slider.scale.steps,
                             slider.text(photo_.settings()).c_str(),
                             ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat)) {
            photo_.move_slider(slider, position);
        }
        overlay.log_place(fmt::format("photo {}", slider.label));
    }
}

void PhotoPanel::draw_format(Overlay& overlay) {
    const auto projection = static_cast<std::size_t>(photo_.settings().projection);
    if (const std::size_t chosen = choose(overlay, sandbox::projection_labels, projection); chosen != projection) {
        photo_.set_projection(static_cast<StillProjection>(chosen));
    }
    const float width = shared_width(sandbox::picture_sizes.size());
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
    for (const sandbox::PictureSize& size : sandbox::picture_sizes) {
        if (button(overlay, std::string(size.label).c_str(), width, size.pixels == photo_.chosen_size())) {
            photo_.choose_size(size.pixels);
        }
        ImGui::SameLine();
    }
    ImGui::PopStyleVar();
    ImGui::NewLine();
    glm::ivec2 pixels = photo_.picture_size();
    begin_row("Pixels", photo_label_width * overlay.scale());
    if (ImGui::InputInt2("##pixels", &pixels.x)) {
        photo_.choose_size(pixels);
    }
    overlay.log_place("Pixels");
    if (photo_.settings().projection == StillProjection::panorama) {
        draw_text("The picture shows all directions, with this one in its middle.", colours::quiet);
    }
}

void PhotoPanel::draw_marks(Overlay& overlay) {
    if (button(overlay, "Mark this view (Enter)", shared_width(1))) {
        photo_.mark();
    }
    const std::size_t count = photo_.path().views().size();
    if (count == 0) {
        return;
    }
    const auto rows = static_cast<float>(std::min(count, most_mark_rows));
    const float remove_width = ImGui::GetFrameHeight();
    std::optional<std::size_t> removed;
    ImGui::BeginChild("marks", {0, rows * ImGui::GetFrameHeightWithSpacing() - ImGui::GetStyle().ItemSpacing.y});
    ImGui::PushStyleColor(ImGuiCol_Button, colours::raised);
    for (std::size_t index = 0; index < count; ++index) {
        ImGui::PushID(static_cast<int>(index));
        ImGui::PushStyleVar(ImGuiStyleVar_ButtonTextAlign, {0, 0.5f});
        if (ImGui::Button(mark_label(photo_.path(), index).c_str(),
                          {-remove_width - ImGui::GetStyle().ItemSpacing.x, 0})) {
            photo_.go_to_mark(index);
        }
        ImGui::PopStyleVar();
        ImGui::SameLine();
        removed = button(overlay, "×", remove_width) ? index : removed;
        ImGui::PopID();
    }
    ImGui::PopStyleColor();
    ImGui::EndChild();
    if (removed) {
        photo_.remove_mark(*removed);
    }
}

void PhotoPanel::draw_film_buttons(Overlay& overlay) {
    ImGui::BeginDisabled(photo_.path().views().size() < 2);
    if (button(overlay, "Preview", shared_width(3))) {
        photo_.toggle_preview();
    }
    ImGui::SameLine();
    if (button(overlay, "Render the frames", shared_width(1), /*is_main=*/true)) {
        photo_.save_film();
    }
    ImGui::EndDisabled();
    draw_text(film_remark(photo_), colours::quiet);
}

}  // namespace fieldstone::game

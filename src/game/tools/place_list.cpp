#include "game/tools/place_list.h"

#include <algorithm>
#include <utility>

#include "game/ui/widgets.h"
#include "sandbox/labels.h"

namespace fieldstone::game {
namespace {

constexpr std::size_t most_place_rows = 9;

}  // namespace

void PlaceList::draw(Overlay& overlay, sandbox::Sandbox& sandbox) {
    if (button(overlay, "Mark this place", ImGui::GetContentRegionAvail().x)) {
        attempt([&] { sandbox.places().mark(); });
    }
    if (const std::vector<NamedPlace>& places = sandbox.places().all(); places.empty()) {
        draw_text("Marked places are listed here, to return to.", colours::quiet);
    } else {
        const auto rows = static_cast<float>(std::min(places.size(), most_place_rows));
        ImGui::BeginChild("places", {0, rows * ImGui::GetFrameHeightWithSpacing() - ImGui::GetStyle().ItemSpacing.y});
        for (const NamedPlace& place : places) {
            draw_row(overlay, sandbox, place.name);
        }
        ImGui::EndChild();
    }
    if (sandbox.places().has(edited_)) {
        draw_editor(overlay, sandbox);
    }
    if (!fault_.empty()) {
        draw_text(fault_, colours::fault);
    }
}

void PlaceList::draw_row(Overlay& overlay, sandbox::Sandbox& sandbox, const std::string& name) {
    const ImGuiStyle& style = ImGui::GetStyle();
    const float left = ImGui::GetCursorPosX();
    const float width =
        ImGui::GetContentRegionAvail().x - width_of("Edit") - 2 * style.FramePadding.x - style.ItemSpacing.x;
    ImGui::PushID(static_cast<int>(std::hash<std::string>()(name)));
    if (ImGui::Button("##go", {width, 0})) {
        attempt([&] { sandbox.notify(sandbox.places().go_to(name), 1.5); });
    }
    overlay.log_place("go to " + name);
    ImGui::SameLine(left + style.FramePadding.x);
    draw_clipped_text(name, width - 2 * style.FramePadding.x, name == edited_ ? colours::accent : colours::text);
    ImGui::SameLine(left + width + style.ItemSpacing.x);
    if (ImGui::Button("Edit")) {
        edited_ = new_name_ = name == edited_ ? "" : name;
        wants_focus_ = true;
        fault_.clear();
    }
    overlay.log_place("edit " + name);
    ImGui::PopID();
}

void PlaceList::draw_editor(Overlay& overlay, sandbox::Sandbox& sandbox) {
    const float width = ImGui::GetContentRegionAvail().x;
    const float half = (width - ImGui::GetStyle().ItemSpacing.x) / 2;
    ImGui::Separator();
    if (std::exchange(wants_focus_, false)) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(width);
    const bool is_entered = text_field(overlay, "place name", new_name_, "Name");
    if (button(overlay, "Rename", half) || is_entered) {
        attempt([&] { sandbox.places().rename(edited_, new_name_); });
    }
    ImGui::SameLine();
    if (dangerous_button(overlay, "Forget", half)) {
        attempt([&] { sandbox.places().forget(edited_); });
    }
}

void PlaceList::attempt(const std::function<void()>& change) {
    try {
        change();
        edited_.clear();
        fault_.clear();
    } catch (const Error& error) {
        fault_ = sandbox::capitalised(error.what());
    }
}

}  // namespace fieldstone::game

#include "game/session/session_hud.h"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.h"
#include "game/relief/relief_panel.h"
#include "game/ui/hud.h"
#include "game/ui/multiplayer_view.h"
#include "sandbox/labels.h"

namespace fieldstone::game {
namespace {

constexpr std::string_view export_hint = "Drag a handle, or elsewhere to orbit. The wheel zooms.";

}  // namespace

void SessionHud::count_frame(double seconds) {
    average_frame_seconds_ += (seconds - average_frame_seconds_) * std::clamp(3 * seconds, 0.0, 1.0);
}

void SessionHud::draw(MouseMode mouse) {
    if (screens_.photo) {
        return panels_.photo().draw(overlay_, bindings_, sandbox_.notice());
    }
    if (!view_.draws_relief()) {
        draw_name_tags(overlay_, view_.figures(), view_.camera(), panels_.world_width());
    }
    if (screens_.exporting) {
        draw_notice(overlay_, sandbox_.notice().empty() ? export_hint : sandbox_.notice(), panels_.world_width());
        return panels_.exporting().draw(overlay_);
    }
    if (panels_.building().open_panel() != BuildingPanels::Panel::picker) {
        screens_.tools ? panels_.tool_bar().draw(overlay_, bindings_) : draw_world_card();
        draw_hotbar_and_statistics();
    }
    draw_messages(mouse);
    if (screens_.studio) {
        panels_.studio().draw(overlay_);
    } else if (const std::optional<sandbox::Fault>& fault = sandbox_.recipe().fault()) {
        draw_fault(overlay_, fault->report);
    }
    panels_.building().draw(overlay_, panels_.world_width());
}

void SessionHud::draw_world_card() {
    begin_world_card(overlay_, sandbox_.recipe().recipe(), bindings_, sandbox_.solid_share());
    if (const std::optional<Box> model = sandbox_.builder().placer().box(); model && !screens_.relief) {
        draw_placing_hints(overlay_, *model, sandbox_.builder().placer());
    } else {
        draw_key_hint(overlay_, bindings_.label_of(Control::new_seed),
                      fmt::format("seed {}", sandbox_.recipe().recipe().seed()));
        draw_key_hint(overlay_, bindings_.label_of(Control::studio), "Studio");
        draw_key_hint(overlay_, bindings_.label_of(Control::relief), screens_.relief ? "blocks" : "relief");
        draw_key_hint(overlay_, bindings_.label_of(Control::photo), "photo");
        draw_key_hint(overlay_, bindings_.label_of(Control::season),
                      std::string(sandbox::name_of(sandbox_.moment().season)));
        if (screens_.relief) {
            draw_relief_panel(view_.relief());
        } else {
            draw_building_hints(overlay_, bindings_, sandbox_.builder().selection());
        }
    }
    if (const sandbox::Multiplayer& multiplayer = sandbox_.multiplayer(); !multiplayer.is_alone()) {
        draw_key_hint(overlay_, bindings_.label_of(Control::chat),
                      "chat, " + counted(multiplayer.people().size(), "player"));
    }
    ImGui::End();
}

void SessionHud::draw_hotbar_and_statistics() {
    const sandbox::Gameplay& gameplay = sandbox_.gameplay();
    if (panels_.attention() == Attention::none || (screens_.tools && !panels_.building().is_open())) {
        draw_hotbar(overlay_, gameplay.hotbar());
    }
    if (panels_.attention() == Attention::none) {
        draw_crosshair(overlay_);
    }
    if (panels_.shows_statistics()) {
        const Renderer& renderer = view_.renderer();
        draw_statistics(overlay_, {renderer.description(), average_frame_seconds_, gameplay.player(), gameplay.target(),
                                   sandbox_.world().stats(), view_.stats(), sandbox_.moment(), renderer.quality()});
    }
}

void SessionHud::draw_messages(MouseMode mouse) {
    const float width = panels_.world_width();
    if (const std::optional<double> progress = sandbox_.builder().progress()) {
        draw_progress(overlay_, *progress, width);
    }
    if (panels_.building().is_open()) {
        return;
    }
    if (!sandbox_.notice().empty()) {
        draw_notice(overlay_, sandbox_.notice(), width);
    } else if (const std::string status = sandbox_.toolbox().status(); !status.empty()) {
        draw_notice(overlay_, status, width);
    } else if (view_.draws_relief()) {
        draw_notice(overlay_, "Drag to orbit, arrows to pan, wheel to zoom. Double-click to go there.", width);
    } else if (mouse == MouseMode::free) {
        draw_notice(overlay_, "Click to play. Esc shows the controls.", width);
    }
}

}  // namespace fieldstone::game

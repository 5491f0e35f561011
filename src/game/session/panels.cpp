#include "game/session/panels.h"

#include <algorithm>

#include "game/ui/widgets.h"

namespace fieldstone::game {

Panels::Panels(sandbox::Sandbox& sandbox, const sandbox::Screens& screens)
    : screens_(screens),
      studio_(sandbox),
      building_(sandbox.builder(), sandbox.gameplay().hotbar()),
      tool_bar_(sandbox),
      photo_(sandbox.photo()),
      exporting_(sandbox.export_dialog()) {}

Attention Panels::attention() const {
    if (screens_.menu) {
        return Attention::all;
    }
    const bool has_panel = screens_.studio || screens_.relief || screens_.tools || screens_.photo || screens_.exporting;
    return has_panel || building_.is_open() ? Attention::pointer : Attention::none;
}

float Panels::world_share() const {
    const float covered = screens_.exporting ? exporting_.width() : studio_.width();
    return screens_.exporting || screens_.studio ? std::clamp(1 - covered / screen_size().x, 0.1f, 1.0f) : 1;
}

float Panels::world_width() const {
    return screen_size().x * world_share();
}

}  // namespace fieldstone::game

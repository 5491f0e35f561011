#pragma once

#include <utility>

#include "game/console/building_panels.h"
#include "game/exporting/export_panel.h"
#include "game/photo/photo_panel.h"
#include "game/studio/studio_panel.h"
#include "game/tools/tool_bar.h"
#include "sandbox/game_loop.h"

namespace fieldstone::game {

/// The panels that share the screen with the world, and how much of the screen and of the input they take.
class Panels {
public:
    /// The sandbox and the screens must outlive this object.
    Panels(sandbox::Sandbox& sandbox, const sandbox::Screens& screens);

    [[nodiscard]] StudioPanel& studio() { return studio_; }
    [[nodiscard]] ToolBar& tool_bar() { return tool_bar_; }
    [[nodiscard]] PhotoPanel& photo() { return photo_; }
    [[nodiscard]] ExportPanel& exporting() { return exporting_; }
    [[nodiscard]] BuildingPanels& building() { return building_; }
    [[nodiscard]] const BuildingPanels& building() const { return building_; }

    /// Gives the recipe the last keystrokes in the Studio, without waiting for a pause in the typing.
    void submit_typing() { studio_.update(0, /*is_open=*/false); }

    [[nodiscard]] bool shows_statistics() const { return shows_statistics_; }
    void toggle_statistics() { shows_statistics_ = !shows_statistics_; }

    void request_screenshot() { wants_screenshot_ = true; }
    [[nodiscard]] bool take_screenshot_request() { return std::exchange(wants_screenshot_, false); }

    [[nodiscard]] Attention attention() const;

    /// The part of the screen's width that a docked panel leaves to the world, as a share and in window coordinates.
    [[nodiscard]] float world_share() const;
    [[nodiscard]] float world_width() const;

private:
    const sandbox::Screens& screens_;
    StudioPanel studio_;
    BuildingPanels building_;
    ToolBar tool_bar_;
    PhotoPanel photo_;
    ExportPanel exporting_;
    bool shows_statistics_ = false;
    bool wants_screenshot_ = false;
};

}  // namespace fieldstone::game

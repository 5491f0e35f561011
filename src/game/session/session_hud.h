#pragma once

#include "game/session/panels.h"
#include "view/world_view.h"

namespace fieldstone::game {

/// Draws the interface while the menu is closed: name tags, key hints, the hotbar, notices and the open panels.
class SessionHud {
public:
    /// Every reference must outlive this object.
    SessionHud(Overlay& overlay, sandbox::Sandbox& sandbox, const sandbox::Screens& screens, Panels& panels,
               view::WorldView& view, const Bindings& bindings)
        : overlay_(overlay), sandbox_(sandbox), screens_(screens), panels_(panels), view_(view), bindings_(bindings) {}

    /// Adds a frame's length to the average that the statistics show.
    void count_frame(double seconds);

    /// Call it between `Overlay::begin` and `Overlay::end`.
    void draw(MouseMode mouse);

private:
    void draw_world_card();
    void draw_hotbar_and_statistics();
    void draw_messages(MouseMode mouse);

    Overlay& overlay_;
    sandbox::Sandbox& sandbox_;
    const sandbox::Screens& screens_;
    Panels& panels_;
    view::WorldView& view_;
    const Bindings& bindings_;
    double average_frame_seconds_ = 1.0 / 60;
};

}  // namespace fieldstone::game

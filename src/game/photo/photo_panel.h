#pragma once

#include <utility>

#include "game/ui/overlay.h"
#include "sandbox/photo/photo_mode.h"

namespace fieldstone::game {

/// All the interface of photo mode: the panel, the progress of the still or of a shoot, and notices.
class PhotoPanel {
public:
    /// Photo mode must outlive the panel.
    explicit PhotoPanel(sandbox::PhotoMode& photo) : photo_(photo) {}

    void draw(Overlay& overlay, const Bindings& bindings, std::string_view notice);

    /// Whether the button for leaving was pressed since the last call.
    [[nodiscard]] bool take_leaving() { return std::exchange(leaves_, false); }

private:
    void draw_panel(Overlay& overlay, const Bindings& bindings);
    void draw_heading(Overlay& overlay);
    void draw_sliders(Overlay& overlay);
    void draw_format(Overlay& overlay);
    void draw_marks(Overlay& overlay);
    void draw_film_buttons(Overlay& overlay);

    sandbox::PhotoMode& photo_;
    sandbox::PhotoTab tab_ = sandbox::PhotoTab::view;
    bool leaves_ = false;
};

}  // namespace fieldstone::game

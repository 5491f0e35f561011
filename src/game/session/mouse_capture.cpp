#include "game/session/mouse_capture.h"

#include <utility>

namespace fieldstone::game {

void MouseCapture::refresh() {
    if (screens_.menu || panels_.building().is_open()) {
        return release_to(MouseMode::menu);
    }
    if ((screens_.studio && !screens_.exporting) || screens_.relief || screens_.photo) {
        return release_to(MouseMode::pointing);
    }
    if (screens_.tools || screens_.exporting) {
        release_to(MouseMode::tools);
        return input_.handle({.kind = Event::Kind::cursor, .vector = window_.cursor()});
    }
    const bool is_captured = !drag_to_look_ && window_.capture_mouse();
    input_.set_mode(is_captured ? MouseMode::captured : MouseMode::dragging);
    input_.handle({.kind = Event::Kind::cursor, .vector = window_.cursor()});
    if (!is_captured && !std::exchange(has_explained_dragging_, true)) {
        sandbox_.notify("Drag to look around; click to break, right-click to place", 3);
    }
}

void MouseCapture::release_to(MouseMode mode) {
    window_.release_mouse();
    input_.set_mode(mode);
}

}  // namespace fieldstone::game

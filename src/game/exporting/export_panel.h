#pragma once

#include <utility>

#include "game/ui/overlay.h"
#include "sandbox/exporting/export_dialog.h"

namespace fieldstone::game {

/// The Export dialog, as a panel at the side of the screen.
class ExportPanel {
public:
    /// The dialog must outlive the panel.
    explicit ExportPanel(sandbox::ExportDialog& dialog) : dialog_(dialog) {}

    void draw(Overlay& overlay);

    /// Whether the button for closing was pressed since the last call.
    [[nodiscard]] bool take_closing() { return std::exchange(closes_, false); }

    /// Takes the keyboard back from a text field. Returns false if none had it.
    bool back_out(const Overlay& overlay) { return gives_up_keyboard_ = overlay.claims().typing; }

    /// How much of the screen's right side the panel covered when it was last drawn.
    [[nodiscard]] float width() const { return width_; }

private:
    void draw_presets(Overlay& overlay);
    void draw_field(Overlay& overlay, const sandbox::ExportField& field);
    void draw_writing(Overlay& overlay);

    sandbox::ExportDialog& dialog_;
    float width_ = 0;
    bool closes_ = false;
    bool gives_up_keyboard_ = false;
};

}  // namespace fieldstone::game

#pragma once

#include <utility>

#include "game/editor/code_editor.h"
#include "sandbox/sandbox.h"

namespace fieldstone::game {

/// The panel at the side of the screen in which a recipe's parameters and text are changed and saved.
class StudioPanel {
public:
    explicit StudioPanel(sandbox::Sandbox& sandbox) : sandbox_(sandbox) {}

    /// Exchanges text with the recipe. Call it every frame, open or not; `is_open` lets typing pause first.
    void update(double seconds, bool is_open);

    void draw(Overlay& overlay);

    /// Takes the keyboard back from a text field or closes a dialog. Returns false if there was neither.
    bool back_out(const Overlay& overlay);

    /// Whether the Export button was pressed since the last call.
    [[nodiscard]] bool take_export_request() { return std::exchange(wants_export_, false); }

    /// How much of the screen's right side the panel covered when it was last drawn.
    [[nodiscard]] float width() const { return width_; }

private:
    void submit_text();
    void draw_heading(Overlay& overlay);
    void draw_save_dialog(Overlay& overlay);
    void draw_editor(Overlay& overlay, float height);
    void draw_status();
    void begin_saving();
    void draw_grip(const Overlay& overlay);

    /// Returns whether the file was written.
    bool save(const std::filesystem::path& file);

    sandbox::Sandbox& sandbox_;
    CodeEditor editor_{sandbox::TextKind::recipe};
    std::optional<std::string> shared_text_;  ///< the last text that the editor and the recipe agreed on
    std::optional<double> seconds_since_typing_;
    float width_ = 0;
    bool gives_up_keyboard_ = false;
    bool wants_export_ = false;

    bool is_saving_ = false;
    std::string save_path_;
    std::string save_fault_;
};

}  // namespace fieldstone::game

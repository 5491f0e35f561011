#pragma once

#include <map>

#include "game/ui/overlay.h"
#include "sandbox/sandbox.h"

namespace fieldstone::game {

/// The kept clipboards with their thumbnails, and the buttons that keep, paste, rename and delete them. It needs a
/// current OpenGL context all its life.
class ClipboardList {
public:
    /// Draws into the current window, which should be about 260 points wide.
    void draw(Overlay& overlay, sandbox::Sandbox& sandbox);

private:
    enum class Question : std::uint8_t { none, new_name, deletion };

    void draw_row(Overlay& overlay, sandbox::KeptClipboards& clipboards, const store::KeptClipboard& kept);

    /// Returns true if the thumbnail was clicked.
    bool draw_thumbnail(Overlay& overlay, const store::KeptClipboard& kept, float side);
    void draw_buttons(Overlay& overlay, const std::string& name, float width);
    void draw_question(Overlay& overlay, sandbox::KeptClipboards& clipboards, float width);

    std::map<std::string, render::Texture> thumbnails_;  ///< of the rows that have been in view, by name
    std::uint64_t revision_ = 0;                         ///< of the list that the thumbnails belong to
    std::optional<int> last_frame_;                      ///< in which the list was drawn

    Question question_ = Question::none;
    bool is_new_question_ = false;
    std::string subject_;  ///< the name that the question is about
    std::string new_name_;
};

}  // namespace fieldstone::game

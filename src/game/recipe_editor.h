#pragma once

#include "game/live_recipe.h"
#include "game/overlay.h"

namespace fieldstone::game {

/// A text box for a recipe, with line numbers, colours, and a fault shown at its line.
class RecipeEditor {
public:
    [[nodiscard]] const std::string& text() const { return text_; }

    /// Replaces the text, also while it is being edited.
    void set_text(std::string text);

    void scroll_to_line(std::size_t line) { line_to_show_ = line; }

    /// Fills the window's width and `height`. Returns whether the user changed the text.
    bool draw(Overlay& overlay, float height, const std::optional<Fault>& fault);

private:
    /// ImGui does the editing with its own text invisible; the rest of this class draws what is seen.
    bool edit(glm::vec2 size);
    void draw_lines(glm::vec2 origin, const std::optional<Fault>& fault) const;
    void draw_cursor(glm::vec2 origin);

    std::string text_;
    int revision_ = 0;
    int cursor_ = 0;  ///< in bytes
    std::optional<int> followed_cursor_;
    std::optional<std::size_t> line_to_show_;
};

}  // namespace fieldstone::game

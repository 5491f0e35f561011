#pragma once

#include "game/input/line_editor.h"
#include "game/ui/overlay.h"
#include "sandbox/gameplay.h"

namespace fieldstone::game {

/// The panel in which materials, colours and shapes are put in the hotbar's selected slot.
class BlockPicker {
public:
    /// The hotbar must outlive the picker.
    explicit BlockPicker(sandbox::Hotbar& hotbar) : hotbar_(hotbar) {}

    /// Empties the search, and starts the colour chooser from the held block if that is a colour.
    void reset();

    /// Typing searches. Returns true when Enter has taken the first block that was found.
    bool handle(const Event& event);

    [[nodiscard]] bool is_searching() const { return !search_.text().empty(); }

    void draw(Overlay& overlay);

private:
    void draw_blocks(Overlay& overlay, glm::vec2 size);
    void draw_colour_chooser(Overlay& overlay, glm::vec2 size);
    void draw_shapes(Overlay& overlay, glm::vec2 size, float side);
    void draw_slots(Overlay& overlay, float side);
    void show_colour_of(Block block);

    sandbox::Hotbar& hotbar_;
    LineEditor search_;
    std::vector<Block> found_;
    glm::vec3 colour_{0.9f, 0.45f, 0.2f};
};

}  // namespace fieldstone::game

#pragma once

#include "game/console/block_picker.h"
#include "game/console/prompt.h"
#include "sandbox/building/builder.h"

namespace fieldstone::game {

/// The console, the chat and the block picker. At most one is open, and the open panel has the keyboard.
class BuildingPanels {
public:
    enum class Panel : std::uint8_t { none, console, picker, chat };

    /// The builder and the hotbar must outlive this object.
    BuildingPanels(sandbox::Builder& builder, sandbox::Hotbar& hotbar)
        : builder_(builder), hotbar_(hotbar), picker_(hotbar) {}

    [[nodiscard]] Panel open_panel() const { return open_; }
    [[nodiscard]] bool is_open() const { return open_ != Panel::none; }

    /// Opens a panel, or types in the open panel. Returns true if the game must not see the event.
    bool handle(const Event& event, const Bindings& bindings);

    /// Draws the open panel, or else the latest answers, in the part of the screen that is `width` wide.
    void draw(Overlay& overlay, float width);

private:
    bool open_by_key(std::optional<Control> control);
    void type_in_console(const Event& event);
    void type_in_chat(const Event& event);

    /// Returns true if the key was a command to the picker rather than the start of a search.
    bool steer_picker(int key, const Bindings& bindings);

    sandbox::Builder& builder_;
    sandbox::Hotbar& hotbar_;
    Prompt prompt_{builder_.commands(), LineHistory(user_console_history())};
    LineEditor chat_;
    BlockPicker picker_;
    Panel open_ = Panel::none;
    std::optional<int> consumed_key_;  ///< a key that acted as a command; its characters are dropped
    int pages_to_scroll_ = 0;
};

}  // namespace fieldstone::game

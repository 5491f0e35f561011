#include "game/console/building_panels.h"

#include <utility>

#include <GLFW/glfw3.h>

#include "base/text.h"
#include "commands/parsing.h"
#include "game/console/console_view.h"
#include "game/input/keys.h"

namespace fieldstone::game {
namespace {

/// Whether a key still reaches the game while a panel is open, as the function keys, undo and redo do.
bool is_for_game(const Event& event) {
    const char letter = event.with_ctrl ? shortcut_letter(event.code) : '\0';
    return is_function_key(event.code) || letter == 'Z' || letter == 'Y';
}

int pages_turned_by(const Event& event) {
    const int key = event.is_keystroke() ? event.code : 0;
    return (key == GLFW_KEY_PAGE_DOWN ? 1 : 0) - (key == GLFW_KEY_PAGE_UP ? 1 : 0);
}

}  // namespace

bool BuildingPanels::handle(const Event& event, const Bindings& bindings) {
    if (event.kind == Event::Kind::key && (event.is_down || event.code == consumed_key_)) {
        consumed_key_.reset();
    }
    if (!is_open()) {
        const bool opens = event.is_key_press() && open_by_key(bindings.control_of(event.code));
        consumed_key_ = opens ? std::optional(event.code) : std::nullopt;
        return opens;
    }
    if (event.is_keystroke() ? is_for_game(event) : event.kind != Event::Kind::character) {
        return false;
    }
    if (consumed_key_) {
        return true;
    }
    if (event.is_key_press() && event.code == GLFW_KEY_ESCAPE) {
        open_ = Panel::none;
    } else if (open_ != Panel::picker && pages_turned_by(event) != 0) {
        pages_to_scroll_ += pages_turned_by(event);
    } else if (open_ == Panel::console) {
        type_in_console(event);
    } else if (open_ == Panel::chat) {
        type_in_chat(event);
    } else if (event.is_key_press() && !picker_.is_searching() && !event.with_shift &&
               steer_picker(event.code, bindings)) {
        consumed_key_ = event.code;
    } else {
        open_ = picker_.handle(event) ? Panel::none : open_;
    }
    return true;
}

bool BuildingPanels::open_by_key(std::optional<Control> control) {
    if (control == Control::console) {
        open_ = Panel::console;
        prompt_.clear();
    } else if (control == Control::chat) {
        open_ = Panel::chat;
        chat_.set_text("");
    } else if (control == Control::picker) {
        open_ = Panel::picker;
        picker_.reset();
    }
    return is_open();
}

/// The console stays open when there is something to read or to correct.
void BuildingPanels::type_in_console(const Event& event) {
    if (const std::optional<std::string> line = prompt_.handle(event)) {
        const std::string name = commands::name_in(*line);
        if (line->empty() || (builder_.run(*line) && name != "help" && name != "history" && name != "places")) {
            open_ = Panel::none;
        }
    }
}

/// A slash at the start turns the chat into the console, with its completion. A line that is refused stays to be
/// mended.
void BuildingPanels::type_in_chat(const Event& event) {
    if (!event.is_key_press() || !is_enter_key(event.code)) {
        chat_.handle(event);
    } else if (trimmed(chat_.text()).empty() || builder_.chat(chat_.text())) {
        open_ = Panel::none;
    }
    if (chat_.text() == "/") {
        open_by_key(Control::console);
    }
}

bool BuildingPanels::steer_picker(int key, const Bindings& bindings) {
    if (bindings.control_of(key) == Control::picker) {
        open_ = Panel::none;
        return true;
    }
    const std::optional<int> slot = slot_of_key(key);
    hotbar_.selected = slot.value_or(hotbar_.selected);
    return slot.has_value();
}

void BuildingPanels::draw(Overlay& overlay, float width) {
    switch (open_) {
        case Panel::console:
            return draw_console(overlay, builder_.transcript(), prompt_, width, std::exchange(pages_to_scroll_, 0));
        case Panel::chat:
            return draw_chat(overlay, builder_.transcript(), chat_, width, std::exchange(pages_to_scroll_, 0));
        case Panel::picker: return picker_.draw(overlay);
        case Panel::none: return draw_recent_answers(overlay, builder_.transcript(), width);
    }
}

}  // namespace fieldstone::game

#include "game/session/input_router.h"

#include <GLFW/glfw3.h>

#include "game/input/keys.h"
#include "game/input/placer_keys.h"
#include "game/ui/widgets.h"
#include "sandbox/relief_navigation.h"

namespace fieldstone::game {

InputRouter::InputRouter(const Targets& targets, const Bindings& bindings) : to_(targets), bindings_(bindings) {
    to_.input.aim_with([&view = to_.view, &panels = to_.panels](glm::dvec2 cursor) {
        const glm::dvec2 size = glm::max(glm::vec2(panels.world_width(), screen_size().y), 1.0f);
        return sandbox::ray_through_picture(view.camera(), cursor / size, size.x / size.y).direction;
    });
}

/// A command runs as it is entered, whereas marking a corner or undoing takes effect in the next update. The interface
/// needs a frame to find out whether the pointer has come to a panel or left it.
bool InputRouter::must_hold_back(const Event& event) const {
    if (event.kind == Event::Kind::button && event.is_down && to_.input.mode() == MouseMode::tools) {
        return to_.input.has_moved();
    }
    return to_.panels.building().is_open() && event.is_key_press() && is_enter_key(event.code) &&
           to_.input.has_actions();
}

void InputRouter::handle(const Event& event) {
    to_.sandbox.photo().note_input();
    if (event.kind == Event::Kind::drop) {
        take_dropped_file(event.file);
    } else if (!offer_to_tools(event)) {
        to_.input.handle(event, to_.overlay.claims());
    }
    if (event.kind == Event::Kind::focus && !event.is_down && to_.input.mode() == MouseMode::captured) {
        to_.mouse.release();
    }
}

void InputRouter::take_dropped_file(const std::string& file) {
    if (to_.dialogs.asks_about_unsaved_work() || to_.sandbox.multiplayer().loss()) {
        return;
    }
    if (to_.dialogs.open_picture(file)) {
        return;
    }
    to_.loop.start_placing(file);
    if (to_.panels.attention() == Attention::none) {
        to_.mouse.release();
    } else {
        to_.mouse.refresh();
    }
}

/// Panels open and close here rather than through an action, so that the next key of the same frame goes the right way.
bool InputRouter::offer_to_tools(const Event& event) {
    const sandbox::Screens& screens = to_.loop.screens();
    if (screens.menu || screens.photo || screens.exporting || to_.overlay.claims().typing) {
        return false;
    }
    sandbox::Builder& builder = to_.sandbox.builder();
    if (event.is_key_press() && event.code == GLFW_KEY_ESCAPE && builder.progress()) {
        builder.cancel();
        return true;
    }
    BuildingPanels& panels = to_.panels.building();
    const bool was_open = panels.is_open();
    if (!was_open && event.is_key_press() && event.code == GLFW_KEY_ESCAPE &&
        (to_.panels.tool_bar().close_choices() || to_.sandbox.toolbox().cancel())) {
        return true;
    }
    if (!was_open && !screens.relief && steer_placer(builder.placer(), event)) {
        return true;
    }
    const bool is_used = panels.handle(event, bindings_);
    if (panels.is_open() != was_open) {
        to_.mouse.refresh();
    }
    return is_used;
}

sandbox::Actions InputRouter::take_actions(double seconds) {
    sandbox::Actions actions = to_.input.take(seconds, to_.overlay.claims());
    std::ranges::copy(to_.panels.tool_bar().take_actions(), std::back_inserter(actions.events));
    if (to_.panels.photo().take_leaving()) {
        actions.events.push_back({sandbox::Action::Kind::toggle_photo});
    }
    follow_export_buttons();
    if (const Claims claims = to_.overlay.claims(); claims.dragging || claims.typing) {
        actions.gesture = claims.dragging ? sandbox::Gesture::holding : sandbox::Gesture::typing;
    }
    for (const sandbox::Action& action : actions.events) {
        carry_out(action.kind);
    }
    return actions;
}

void InputRouter::follow_export_buttons() {
    if (to_.panels.studio().take_export_request()) {
        to_.loop.open_export();
        to_.mouse.refresh();
    }
    if (to_.panels.exporting().take_closing()) {
        to_.loop.close_export();
        to_.mouse.refresh();
    }
}

void InputRouter::carry_out(sandbox::Action::Kind action) {
    switch (action) {
        case sandbox::Action::Kind::toggle_statistics: return to_.panels.toggle_statistics();
        case sandbox::Action::Kind::toggle_full_screen: return to_.window.toggle_full_screen();
        case sandbox::Action::Kind::take_screenshot: return to_.panels.request_screenshot();
        case sandbox::Action::Kind::double_click: return travel_to_pointer();
        case sandbox::Action::Kind::toggle_studio: to_.loop.toggle_studio(); break;
        case sandbox::Action::Kind::toggle_tools: to_.loop.toggle_tools(); break;
        case sandbox::Action::Kind::toggle_relief: toggle_relief(); break;
        case sandbox::Action::Kind::toggle_photo: toggle_photo(); break;
        case sandbox::Action::Kind::toggle_menu: back_out(); break;
        case sandbox::Action::Kind::capture_mouse: break;
        default: return;
    }
    to_.mouse.refresh();
}

/// Esc closes one thing at a time, and opens the menu when nothing else is open.
void InputRouter::back_out() {
    if (to_.dialogs.asks_about_unsaved_work()) {
        to_.dialogs.close_question();
    } else if (to_.loop.screens().menu) {
        to_.loop.close_menu();
    } else if (to_.loop.screens().photo) {
        to_.loop.back_out_of_photo();
    } else if (to_.loop.screens().exporting) {
        if (!to_.panels.exporting().back_out(to_.overlay)) {
            to_.loop.back_out_of_export();
        }
    } else if (to_.loop.screens().tools) {
        to_.loop.toggle_tools();
    } else if (!to_.loop.screens().studio) {
        to_.loop.open_menu();
    } else if (!to_.panels.studio().back_out(to_.overlay)) {
        to_.loop.toggle_studio();
    }
}

void InputRouter::toggle_relief() {
    to_.loop.toggle_relief();
    if (to_.loop.screens().relief) {
        to_.view.open_relief();
    }
}

/// Photo mode can take the place of the pause menu, but not of a dialog or of the console.
void InputRouter::toggle_photo() {
    if (!to_.dialogs.shows_dialog() && !to_.panels.building().is_open()) {
        to_.loop.toggle_photo(to_.view.field_of_view());
    }
}

void InputRouter::travel_to_pointer() {
    if (!to_.view.draws_relief()) {
        return;
    }
    const glm::dvec2 point = to_.window.cursor() / glm::dvec2(to_.panels.world_width(), screen_size().y);
    if (const std::optional<glm::dvec3> feet = to_.view.relief().ground_at(point)) {
        to_.loop.travel_to(*feet);
        to_.mouse.refresh();
    }
}

}  // namespace fieldstone::game

#include "game/session/session.h"

#include <cmath>

#include "game/session/frame_log.h"
#include "game/ui/hud.h"

namespace fieldstone::game {

Session::Session(const sandbox::Launch& launch, const GameOptions& options, Window& window, Overlay& overlay,
                 SettingsPanel& settings)
    : window_(window),
      overlay_(overlay),
      settings_(settings.settings()),
      display_(options, settings_),
      input_(settings_),
      sandbox_(launch, {.view = display_.view().for_terrain(launch.terrain),
                        .threads = options.threads,
                        .full_view = sandbox::least_full_view}),
      loop_(sandbox_),
      panels_(sandbox_, loop_.screens()),
      mouse_(window, input_, sandbox_, loop_.screens(), panels_, options.drag_to_look),
      view_(sandbox_, loop_.screens(), options.renderer, options.threads),
      hud_(overlay, sandbox_, loop_.screens(), panels_, view_, settings_.bindings),
      dialogs_(window, sandbox_, loop_, panels_, mouse_, settings, options.listen),
      router_({window, overlay, input_, sandbox_, loop_, panels_, mouse_, view_, dialogs_}, settings_.bindings) {
    if (options.starts_in_relief) {
        router_.toggle_relief();
    }
    if (options.drag_to_look || loop_.screens() != sandbox::Screens()) {
        mouse_.refresh();
    }
    if (!settings.warning().empty()) {
        sandbox_.notify(settings.warning(), 10);
    }
    if (launch.opens_to_friends) {
        sandbox_.open_to_friends(options.listen);
        sandbox_.notify("Open to friends. Esc shows what to tell them.", 6);
    }
}

Session::~Session() {
    panels_.submit_typing();
}

void Session::update(double seconds) {
    const sandbox::Actions actions = router_.take_actions(seconds);
    const sandbox::Screens screens = loop_.screens();
    panels_.studio().update(seconds, screens.studio && !screens.exporting);
    const bool has_new_terrain = loop_.update(actions, seconds, view_.display_state(display_.view()));
    if (loop_.screens() != screens) {
        mouse_.refresh();
    }
    view_.update(actions, seconds, has_new_terrain);
    speakers_.play(soundscape_.update(seconds, loop_.screens()), settings_.volume);
    hud_.count_frame(seconds);
    log_frame(sandbox_, loop_, panels_, view_, input_.mode(), window_.framebuffer_size());
}

MenuChoice Session::draw(glm::ivec2 size) {
    draw_world(size);
    overlay_.begin(panels_.attention(), settings_.ui_scale);
    const MenuChoice choice = draw_interface();
    Overlay::end();
    return choice;
}

/// A screenshot fills the whole window, and leaves out the outlines. Photo mode takes its own pictures.
void Session::draw_world(glm::ivec2 size) {
    const bool is_screenshot = panels_.take_screenshot_request() && !loop_.screens().photo;
    if (!is_screenshot) {
        size.x = static_cast<int>(std::ceil(static_cast<float>(size.x) * panels_.world_share()));
    }
    sandbox_.photo().set_window_size(size);
    view_.set_field_of_view(display_.field_of_view());
    view_.draw(size, {.quality = display_.quality(),
                      .outlines_target = !is_screenshot &&
                                         (panels_.attention() == Attention::none || input_.mode() == MouseMode::tools),
                      .shows_selection = !is_screenshot,
                      .times_passes = panels_.shows_statistics() && !loop_.screens().menu});
    if (is_screenshot) {
        sandbox_.save_screenshot(read_pixels(size), view_.field_of_view());
    }
}

bool Session::is_at_rest() {
    return loop_.screens().photo && sandbox_.photo().is_at_rest();
}

MenuChoice Session::draw_interface() {
    const std::string& fault = sandbox_.autosave().status().fault;
    if (!fault.empty() && !dialogs_.asks_about_unsaved_work()) {
        draw_save_fault(overlay_, fault, panels_.world_width());
    }
    if (loop_.screens().menu) {
        return dialogs_.draw(overlay_);
    }
    hud_.draw(input_.mode());
    return MenuChoice::none;
}

}  // namespace fieldstone::game

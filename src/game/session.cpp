#include "game/session.h"

#include <algorithm>
#include <cmath>

#include "base/logging.h"
#include "base/text.h"
#include "fieldstone/error.h"
#include "game/hud.h"
#include "game/screenshot.h"
#include "game/widgets.h"

namespace fieldstone::game {

Session::Session(const Launch& launch, const GameOptions& options, Window& window, Overlay& overlay,
                 SettingsPanel& settings)
    : options_(options),
      window_(window),
      overlay_(overlay),
      settings_(settings),
      first_view_setting_(settings.settings().view),
      input_(settings.settings()),
      sandbox_(launch, {.view = wanted_view(launch.terrain), .threads = options.threads}),
      renderer_(sandbox_.world(), options.renderer) {
    log(LogLevel::info, "{}, view {}", renderer_.description(), sandbox_.world().view());
    if (options.starts_in_relief) {
        toggle_relief();
    }
    if (options.drag_to_look || shows_relief_) {
        hand_over_mouse();
    }
    if (!settings.warning().empty()) {
        sandbox_.notify(settings.warning(), 10);
    }
}

Session::~Session() {
    studio_.update(0, /*is_open=*/false);  // hands over the last few keystrokes
    window_.release_mouse();
}

void Session::handle(const Event& event) {
    input_.handle(event, overlay_.claims());
    if (event.kind == Event::Kind::focus && !event.is_down && input_.mode() == MouseMode::captured) {
        release_mouse(MouseMode::free);
    }
}

void Session::update(double seconds) {
    average_frame_seconds_ += (seconds - average_frame_seconds_) * std::clamp(3 * seconds, 0.0, 1.0);
    const Actions actions = input_.take(seconds);
    for (const Action action : actions.events) {
        obey(action.kind);
    }
    World& world = sandbox_.world();
    studio_.update(seconds, shows_studio_);
    if (sandbox_.update_recipe(actions, seconds, draws_relief() ? relief_->is_complete() : world.is_complete()) &&
        shows_relief_) {
        relief_->set_terrain(world.terrain());
    }
    if (const int view = wanted_view(world.terrain()); view != world.view()) {
        world.set_view(view);
    }
    if (shows_relief_) {
        const bool toggles_rotation = std::ranges::count(actions.events, Action{Action::Kind::toggle_rotation}) > 0;
        relief_->update({actions.pan, actions.zoom, actions.drag, toggles_rotation}, seconds);
        if (!draws_relief()) {
            world.update(sandbox_.gameplay().eye());
        }
    } else {
        sandbox_.play(actions, is_paused_ ? 0 : seconds);
    }
    log_frame();
}

void Session::obey(Action::Kind action) {
    switch (action) {
        case Action::Kind::toggle_statistics: shows_statistics_ = !shows_statistics_; return;
        case Action::Kind::toggle_full_screen: window_.toggle_full_screen(); return;
        case Action::Kind::take_screenshot: wants_screenshot_ = true; return;
        case Action::Kind::double_click: travel_to_pointer(); return;
        case Action::Kind::toggle_studio: shows_studio_ = !shows_studio_; break;
        case Action::Kind::toggle_relief: toggle_relief(); break;
        case Action::Kind::toggle_menu: back_out(); break;
        case Action::Kind::capture_mouse: break;
        default: return;
    }
    hand_over_mouse();
}

/// Esc closes one thing at a time, and opens the menu when nothing else is open.
void Session::back_out() {
    if (shows_studio_) {
        shows_studio_ = studio_.back_out(overlay_);
    } else {
        is_paused_ = !is_paused_;
    }
}

void Session::toggle_relief() {
    shows_relief_ = !shows_relief_;
    const glm::dvec3 feet = sandbox_.gameplay().player().body.feet;
    if (!relief_) {
        relief_.emplace(sandbox_.world().terrain(), feet, options_.threads);
    } else if (shows_relief_) {
        relief_->set_terrain(sandbox_.world().terrain());
        relief_->recentre(feet);
    }
}

void Session::travel_to_pointer() {
    const glm::dvec2 point = window_.cursor() / glm::dvec2(screen_size().x * world_share(), screen_size().y);
    if (const std::optional<glm::dvec3> feet = draws_relief() ? relief_->ground_at(point) : std::nullopt) {
        sandbox_.gameplay().teleport(*feet);
        shows_relief_ = false;
        hand_over_mouse();
    }
}

void Session::hand_over_mouse() {
    if (is_paused_ || shows_studio_ || shows_relief_) {
        return release_mouse(is_paused_ ? MouseMode::menu : MouseMode::pointing);
    }
    const bool is_captured = !options_.drag_to_look && window_.capture_mouse();
    input_.set_mode(is_captured ? MouseMode::captured : MouseMode::dragging);
    input_.handle({.kind = Event::Kind::cursor, .vector = window_.cursor()});
    if (!is_captured) {
        sandbox_.notify("Drag to look around; click to break, right-click to place", 3);
    }
}

void Session::release_mouse(MouseMode mode) {
    window_.release_mouse();
    input_.set_mode(mode);
}

int Session::wanted_view(const Terrain& terrain) const {
    if (options_.view && settings().view == first_view_setting_) {
        return *options_.view;
    }
    return terrain.sky().limit_view(settings().view.value_or(suitable_view()));
}

float Session::world_share() const {
    return shows_studio_ ? std::clamp(1 - studio_.width() / screen_size().x, 0.1f, 1.0f) : 1;
}

void Session::draw_world(glm::ivec2 size) {
    if (!wants_screenshot_) {
        size.x = static_cast<int>(std::ceil(static_cast<float>(size.x) * world_share()));
    }
    const Gameplay& gameplay = sandbox_.gameplay();
    Frame frame{.camera = {gameplay.eye(), gameplay.player().look, settings().field_of_view}, .size = size};
    if (const std::optional<RayHit> target = gameplay.target();
        target && !wants_screenshot_ && attention() == Attention::none) {
        frame.outlined = target->position;
    }
    frame_stats_ = draws_relief() ? relief_->draw(size, gameplay.player()) : renderer_.draw(frame);
    if (std::exchange(wants_screenshot_, false)) {
        take_screenshot(size);
    }
}

void Session::take_screenshot(glm::ivec2 size) {
    try {
        sandbox_.notify("Saved " + save_screenshot(read_pixels(size)).string(), 4);
    } catch (const Error& error) {
        sandbox_.notify(error.what(), 8);
    }
}

Attention Session::attention() const {
    if (is_paused_) {
        return Attention::all;
    }
    return shows_studio_ || shows_relief_ ? Attention::pointer : Attention::none;
}

MenuChoice Session::draw_interface() {
    if (is_paused_) {
        return draw_menu();
    }
    draw_hud();
    if (shows_studio_) {
        studio_.draw(overlay_);
    } else if (const std::optional<Fault>& fault = sandbox_.recipe().fault()) {
        draw_fault(overlay_, fault->report);
    }
    return MenuChoice::none;
}

void Session::draw_hud() {
    const Gameplay& gameplay = sandbox_.gameplay();
    const Bindings& bindings = settings().bindings;
    begin_world_card(overlay_, sandbox_.recipe().recipe(), bindings, sandbox_.solid_share());
    draw_key_hint(overlay_, bindings.label_of(Control::relief), shows_relief_ ? "blocks" : "relief");
    if (shows_relief_) {
        relief_->draw_panel();
    }
    ImGui::End();

    if (attention() == Attention::none) {
        draw_hotbar(overlay_, gameplay.hotbar());
        draw_crosshair(overlay_);
    }
    const float width = screen_size().x * world_share();
    if (!sandbox_.notice().empty()) {
        draw_notice(overlay_, sandbox_.notice(), width);
    } else if (draws_relief()) {
        draw_notice(overlay_, "Drag to orbit, arrows to pan, wheel to zoom. Double-click to go there.", width);
    } else if (input_.mode() == MouseMode::free) {
        draw_notice(overlay_, "Click to play. Esc shows the controls.", width);
    }
    if (shows_statistics_) {
        draw_statistics(overlay_, {renderer_.description(), average_frame_seconds_, gameplay.player(),
                                   gameplay.target(), sandbox_.world().stats(), frame_stats_});
    }
}

MenuChoice Session::draw_menu() {
    if (settings_.is_open()) {
        settings_.draw(overlay_);
        return MenuChoice::none;
    }
    const MenuChoice choice = draw_pause_menu(overlay_, settings().bindings);
    if (choice == MenuChoice::settings) {
        settings_.open();
    } else if (choice == MenuChoice::return_to_start) {
        sandbox_.return_to_start();
        shows_relief_ = false;
    }
    if (choice == MenuChoice::resume || choice == MenuChoice::return_to_start) {
        is_paused_ = false;
        hand_over_mouse();
    }
    return choice;
}

/// For bug reports, and for the tests that drive the window.
void Session::log_frame() {
    if (!log_enabled(LogLevel::debug)) {
        return;
    }
    constexpr std::array modes{"free", "captured", "dragging", "menu", "pointing"};
    const Player& player = sandbox_.gameplay().player();
    const LiveRecipe& recipe = sandbox_.recipe();
    const bool is_loaded =
        recipe.is_settled() && (shows_relief_ ? relief_->is_complete() : sandbox_.world().is_complete());
    std::string line = fmt::format(
        "frame x={:.3f} y={:.3f} z={:.3f} yaw={:.2f} pitch={:.2f} ground={} flying={} holding={} mouse={} size={}x{} "
        "view={} loaded={} studio={} relief={} fault={} solid={:.4f} seed={}",
        player.body.feet.x, player.body.feet.y, player.body.feet.z, player.look.yaw, player.look.pitch,
        player.is_on_ground, player.is_flying, sandbox_.gameplay().hotbar().held().name(),
        modes.at(static_cast<std::size_t>(input_.mode())), window_.framebuffer_size().x, window_.framebuffer_size().y,
        sandbox_.world().view(), is_loaded, shows_studio_, shows_relief_, recipe.fault() ? recipe.fault()->line : 0,
        sandbox_.solid_share().value_or(-1), recipe.recipe().seed());
    for (const Parameter& parameter : recipe.recipe().parameters()) {
        line += fmt::format(" ${}={}", parameter.name, printable(parameter.value_text()));
    }
    if (shows_relief_) {
        const OrbitCamera& orbit = relief_->camera();
        line += fmt::format(" orbit_x={:.1f} orbit_z={:.1f} orbit_yaw={:.1f} distance={:.1f} rotating={}",
                            orbit.centre.x, orbit.centre.z, orbit.yaw, orbit.distance, orbit.is_rotating);
    }
    log_line(LogLevel::debug, line);
}

}  // namespace fieldstone::game

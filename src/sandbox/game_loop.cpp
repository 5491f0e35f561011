#include "sandbox/game_loop.h"

#include <algorithm>
#include <utility>

#include "base/weather_changes.h"

namespace fieldstone::sandbox {

GameLoop::GameLoop(Sandbox& sandbox) : sandbox_(sandbox), chosen_weather_(sandbox.site().clock().weather) {
    if (const std::optional<link::Lens>& lens = sandbox.first_lens()) {
        toggle_photo(Camera().field_of_view);
        sandbox.photo().use_lens(*lens);
    }
}

bool GameLoop::update(const Actions& actions, double seconds, const DisplayState& display) {
    const Actions played = screens_.photo || screens_.exporting ? Actions() : actions;
    const bool has_new_terrain = sandbox_.update_recipe(played, seconds, display.is_complete);
    apply_view(display.view);

    const double played_seconds = (screens_.menu || screens_.photo) && sandbox_.multiplayer().is_alone() ? 0 : seconds;
    sandbox_.pass_time(played, played_seconds);
    show_chosen_weather(screens_.menu && sandbox_.multiplayer().is_alone());
    enforce_multiplayer_rules();

    if (screens_.photo) {
        sandbox_.photo().update(actions, seconds);
    } else if (screens_.exporting) {
        sandbox_.export_dialog().editor().set_picture(display.field_of_view, display.aspect);
        sandbox_.world().update(sandbox_.export_dialog().editor().camera().eye);
    } else {
        move(played, played_seconds, display);
    }
    sandbox_.build(screens_.menu ? Actions() : played, seconds);
    sandbox_.export_dialog().update(actions, seconds);
    return has_new_terrain;
}

void GameLoop::move(const Actions& actions, double seconds, const DisplayState& display) {
    if (screens_.relief && !display.draws_relief) {
        sandbox_.world().update(sandbox_.gameplay().eye());
    } else if (!screens_.relief && !sandbox_.multiplayer().loss()) {
        sandbox_.play(actions, seconds);
    }
}

/// The Export dialog lengthens the view for as long as its box needs that.
void GameLoop::apply_view(const ViewDistance& view) {
    World& world = sandbox_.world();
    const int least = screens_.exporting ? sandbox_.export_dialog().editor().needed_view() : 0;
    if (const int blocks = std::max(view.for_terrain(world.terrain()), least); blocks != world.view()) {
        world.set_view(blocks);
    }
    const std::string notice = budget_notice(world);
    if (std::exchange(budget_notice_, notice) != notice && !notice.empty()) {
        sandbox_.notify(notice, 6);
    }
}

/// No time passes behind the menu of a player who is alone, so a weather that they choose there sets in at once.
void GameLoop::show_chosen_weather(bool is_paused) {
    const WorldClock clock = sandbox_.site().clock();
    if (std::exchange(chosen_weather_, clock.weather) != clock.weather && is_paused) {
        sandbox_.site().set_clock(with_weather_settled(clock, sandbox_.world().terrain().sky().climate));
    }
}

void GameLoop::enforce_multiplayer_rules() {
    if (sandbox_.multiplayer().loss()) {
        open_menu();
    }
    screens_.studio = screens_.studio && sandbox_.may("use the Studio");
}

void GameLoop::open_menu() {
    leave_photo();
    screens_.menu = true;
}

void GameLoop::toggle_studio() {
    const bool is_shown = screens_.studio && !screens_.exporting;
    close_export();
    screens_.studio = !is_shown && !screens_.photo && sandbox_.may("open the Studio");
    show_tools(screens_.tools && !screens_.studio);
}

void GameLoop::toggle_relief() {
    close_export();
    screens_.relief = !screens_.relief && !screens_.photo;
    show_tools(false);
}

void GameLoop::toggle_tools() {
    close_export();
    show_tools(!screens_.tools && !screens_.photo);
    screens_.studio = screens_.relief = false;
}

void GameLoop::toggle_photo(double field_of_view) {
    if (screens_.photo || sandbox_.multiplayer().loss()) {
        return leave_photo();
    }
    show_tools(false);
    close_export();
    screens_ = {.photo = true};
    sandbox_.photo().begin(field_of_view);
}

void GameLoop::back_out_of_photo() {
    if (!sandbox_.photo().back_out()) {
        leave_photo();
    }
}

void GameLoop::leave_photo() {
    if (std::exchange(screens_.photo, false)) {
        sandbox_.photo().end();
    }
}

void GameLoop::open_export() {
    show_blocks();
    show_tools(false);
    screens_.exporting = true;
    sandbox_.export_dialog().open();
}

void GameLoop::close_export() {
    screens_.exporting = false;
    sandbox_.export_dialog().close();
}

void GameLoop::back_out_of_export() {
    if (!sandbox_.export_dialog().editor().cancel()) {
        close_export();
    }
}

void GameLoop::show_tools(bool is_shown) {
    screens_.tools = is_shown;
    sandbox_.toolbox().set_open(is_shown);
}

void GameLoop::travel_to(glm::dvec3 feet) {
    sandbox_.gameplay().teleport(feet);
    show_blocks();
}

void GameLoop::return_to_start() {
    sandbox_.return_to_start();
    show_blocks();
}

void GameLoop::start_placing(const std::string& model_file) {
    sandbox_.builder().placer().load(model_file);
    show_blocks();
}

void GameLoop::show_blocks() {
    close_menu();
    leave_photo();
    close_export();
    screens_.relief = false;
}

}  // namespace fieldstone::sandbox

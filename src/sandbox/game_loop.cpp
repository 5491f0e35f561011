#include "sandbox/game_loop.h"

#include <utility>

namespace fieldstone::sandbox {

bool GameLoop::update(const Actions& actions, double seconds, const DisplayState& display) {
    const bool has_new_terrain = sandbox_.update_recipe(actions, seconds, display.is_complete);
    apply_view(display.view);

    const double played_seconds = screens_.menu && sandbox_.multiplayer().is_alone() ? 0 : seconds;
    sandbox_.pass_time(actions, played_seconds);
    enforce_multiplayer_rules();

    if (screens_.relief && !display.draws_relief) {
        sandbox_.world().update(sandbox_.gameplay().eye());
    } else if (!screens_.relief && !sandbox_.multiplayer().loss()) {
        sandbox_.play(actions, played_seconds);
    }
    sandbox_.build(screens_.menu ? Actions() : actions, seconds);
    return has_new_terrain;
}

void GameLoop::apply_view(const ViewDistance& view) {
    World& world = sandbox_.world();
    if (const int blocks = view.for_terrain(world.terrain()); blocks != world.view()) {
        world.set_view(blocks);
    }
    const std::string notice = budget_notice(world);
    if (std::exchange(budget_notice_, notice) != notice && !notice.empty()) {
        sandbox_.notify(notice, 6);
    }
}

void GameLoop::enforce_multiplayer_rules() {
    if (sandbox_.multiplayer().loss()) {
        open_menu();
    }
    screens_.studio = screens_.studio && sandbox_.may("use the Studio");
}

void GameLoop::toggle_studio() {
    screens_.studio = !screens_.studio && sandbox_.may("open the Studio");
    show_tools(screens_.tools && !screens_.studio);
}

void GameLoop::toggle_relief() {
    screens_.relief = !screens_.relief;
    show_tools(false);
}

void GameLoop::toggle_tools() {
    show_tools(!screens_.tools);
    screens_.studio = screens_.relief = false;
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
    screens_.relief = false;
}

}  // namespace fieldstone::sandbox

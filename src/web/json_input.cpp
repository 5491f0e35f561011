#include "web/json_input.h"

#include <map>

#include "base/weather_changes.h"
#include "sandbox/new_world.h"
#include "store/save_folder.h"

namespace fieldstone::web {
namespace {

using Kind = sandbox::Action::Kind;

Kind kind_named(const std::string& name) {
    static const std::map<std::string_view, Kind> kinds{
        {"fly", Kind::toggle_flight},
        {"break", Kind::break_block},
        {"place", Kind::place_block},
        {"pick", Kind::pick_block},
        {"slot", Kind::select_slot},
        {"scroll", Kind::scroll_slots},
        {"relief", Kind::toggle_relief},
        {"photo", Kind::toggle_photo},
        {"rotate", Kind::toggle_rotation},
        {"seed", Kind::new_seed},
        {"season", Kind::next_season},
        {"undo", Kind::undo},
        {"redo", Kind::redo},
        {"firstCorner", Kind::mark_first_corner},
        {"secondCorner", Kind::mark_second_corner},
        {"clearSelection", Kind::clear_selection},
        {"speed", Kind::change_flight_speed},
        {"symmetry", Kind::cycle_symmetry},
        {"tools", Kind::toggle_tools},
        {"escape", Kind::toggle_menu},
        {"toolGroup", Kind::choose_tool_group},
        {"pressTool", Kind::press_tool},
        {"releaseTool", Kind::release_tool},
        {"resizeTool", Kind::resize_tool},
        {"strengthenTool", Kind::strengthen_tool},
        {"finishTool", Kind::finish_tool},
        {"copy", Kind::copy_selection},
        {"cut", Kind::cut_selection},
        {"erase", Kind::erase_selection},
        {"fill", Kind::fill_selection},
        {"paste", Kind::paste},
        {"key", Kind::press_key},
        {"repeatKey", Kind::repeat_key},
    };
    return kinds.at(name);
}

sandbox::Gesture gesture_named(const std::string& name) {
    if (name == "holding") {
        return sandbox::Gesture::holding;
    }
    return name == "typing" ? sandbox::Gesture::typing : sandbox::Gesture::none;
}

sandbox::Launch launch_file(const std::filesystem::path& file) {
    if (store::looks_like_save(file)) {
        return sandbox::continue_save(file);
    }
    return sandbox::launch_new_world(Recipe::load(file), "", std::nullopt);
}

void go_to_place(const Json& place, sandbox::Launch& launch) {
    const Json& feet = place.at("feet");
    launch.player =
        sandbox::player_from({.feet = {feet.at(0).get<double>(), feet.at(1).get<double>(), feet.at(2).get<double>()},
                              .yaw = place.at("yaw"),
                              .pitch = place.at("pitch"),
                              .is_flying = place.at("isFlying")});
    WorldClock clock = launch.site ? launch.site->clock() : WorldClock();
    clock.moment.hours = place.at("hours");
    clock.moment.season = season_named(place.at("season").get<std::string>());
    clock.moment.day = place.value("day", clock.moment.day);
    clock.weather = weather_choice_named(place.value("weather", std::string(weather_name(clock.weather)))).kind;
    launch.clock = with_weather_settled(clock, launch.terrain.sky().climate);
}

}  // namespace

glm::dvec2 pair_from(const Json& pair) {
    return {pair.at(0).get<double>(), pair.at(1).get<double>()};
}

sandbox::Actions actions_from(const Json& input, Visit& visit) {
    const glm::dvec2 walk = pair_from(input.at("walk"));
    const glm::dvec2 turn = pair_from(input.at("turn"));
    sandbox::Actions actions{.intent = {walk.y, walk.x, input.at("rise"), input.at("sink"), input.at("sprint")},
                             .turn = {turn.x, turn.y},
                             .pan = pair_from(input.at("pan")),
                             .drag = pair_from(input.at("drag")),
                             .zoom = input.at("zoom"),
                             .gesture = gesture_named(input.at("gesture"))};
    if (const Json& pointer = input.at("pointer"); !pointer.is_null()) {
        actions.pointer = visit.direction_at(pair_from(pointer));
    }
    for (const Json& event : input.at("events")) {
        actions.events.push_back({kind_named(event.at("kind")), event.value("amount", 0), event.value("key", "")});
        if (event.contains("point")) {
            actions.events.back().aim = visit.direction_at(pair_from(event.at("point")));
        }
    }
    return actions;
}

sandbox::Launch launch_from(const Json& opening) {
    sandbox::Launch launch = opening.contains("link") ? sandbox::launch_link(opening.at("link").get<std::string>())
                                                      : launch_file(opening.at("file").get<std::string>());
    if (opening.contains("place")) {
        go_to_place(opening.at("place"), launch);
        launch.lens.reset();  // it belongs to the link's own view
    }
    return launch;
}

}  // namespace fieldstone::web

#include "web/requests.h"

#include <map>

#include <fmt/format.h>

#include "base/process.h"
#include "base/text.h"
#include "fieldstone/region.h"
#include "formats/png_writer.h"
#include "link/picture_link.h"
#include "link/url_text.h"
#include "sandbox/block_search.h"
#include "sandbox/new_world.h"
#include "web/downloads.h"
#include "web/json_export.h"
#include "web/json_photo.h"
#include "web/json_sound.h"
#include "web/json_state.h"
#include "web/json_tools.h"

namespace fieldstone::web {
namespace {

std::string text_at(const Json& arguments, const char* key) {
    return arguments.at(key).get<std::string>();
}

Json short_names(const std::vector<Block>& blocks) {
    Json names = Json::array();
    for (const Block block : blocks) {
        names.push_back(sandbox::short_name(block));
    }
    return names;
}

Json find_blocks(const Json& arguments) {
    return short_names(sandbox::find_blocks(text_at(arguments, "search")));
}

Json shapes_for(const Json& arguments) {
    return short_names(sandbox::shapes_for(Block::named(text_at(arguments, "block"))));
}

Json icon(const Json& arguments) {
    constexpr int size = 64;
    return link::to_base64(formats::png_of(block_icon(Block::named(text_at(arguments, "block")), size)));
}

Json find_link(const Json& arguments) {
    const std::optional<std::string> found = link::find_link_in_file(text_at(arguments, "file"));
    return found ? Json(*found) : Json();
}

Json census_in(const Terrain& terrain, const std::shared_ptr<const EditSource>& edits, const Json& arguments) {
    const Box box = CommandArguments(text_at(arguments, "box")).box();
    const double start = seconds_since_start();
    const Census census = census_of({terrain, box, edits});
    return {{"hash", fmt::format("{:016x}", census.hash)},
            {"blocks", census.blocks},
            {"seconds", seconds_since_start() - start}};
}

Json probe_recipe(const Json& arguments) {
    return census_in(Terrain(Recipe::parse(text_at(arguments, "text")), text_at(arguments, "simd")), nullptr,
                     arguments);
}

Json probe(const Json& arguments, Visit& visit) {
    const Region region = visit.sandbox().site().region({});
    return census_in(region.terrain, region.edits, arguments);
}

Json set_parameter(const Json& arguments, Visit& visit) {
    sandbox::LiveRecipe& recipe = visit.sandbox().recipe();
    recipe.set(recipe.recipe().parameter(text_at(arguments, "name")), arguments.at("value"));
    return {};
}

/// A blank text asks for a random seed.
Json set_seed(const Json& arguments, Visit& visit) {
    sandbox::LiveRecipe& recipe = visit.sandbox().recipe();
    const std::string typed(trimmed(text_at(arguments, "text")));
    recipe.set_seed(typed.empty() ? sandbox::random_seed(recipe.recipe().seed()) : sandbox::seed_from_text(typed));
    return {};
}

Json set_clock(const Json& arguments, Visit& visit) {
    WorldClock clock = visit.sandbox().site().clock();
    clock.moment.hours = arguments.at("minutes").get<double>() / 60;
    clock.moment.season = season_named(text_at(arguments, "season"));
    clock.is_running = arguments.at("isRunning");
    visit.sandbox().site().set_clock(clock);
    return {};
}

Json set_weather(const Json& arguments, Visit& visit) {
    visit.sandbox().builder().submit("weather " + text_at(arguments, "name"));
    return {};
}

Json set_relief(const Json& arguments, Visit& visit) {
    if (visit.loop().screens().relief) {
        view::ReliefMode& relief = visit.view().relief();
        render::ReliefStyle& style = relief.style();
        style.lines = {arguments.value("water", style.lines.water), arguments.value("rock", style.lines.rock),
                       arguments.value("snow", style.lines.snow)};
        style.is_painted = arguments.value("isPainted", style.is_painted);
        style.is_blended = arguments.value("isBlended", style.is_blended);
        style.shows_trees = arguments.value("showsTrees", style.shows_trees);
        relief.is_rotating() = arguments.value("isRotating", relief.is_rotating());
    }
    return {};
}

Json travel(const Json& arguments, Visit& visit) {
    visit.travel_to(pair_from(arguments.at("point")));
    return {};
}

Json return_to_start(const Json& /*arguments*/, Visit& visit) {
    visit.loop().return_to_start();
    return {};
}

Json hold(const Json& arguments, Visit& visit) {
    visit.sandbox().gameplay().hotbar().hold(Block::named(text_at(arguments, "block")));
    return {};
}

Json run_command(const Json& arguments, Visit& visit) {
    return visit.sandbox().builder().run(text_at(arguments, "line"));
}

Json load_model(const Json& arguments, Visit& visit) {
    visit.loop().start_placing(text_at(arguments, "file"));
    return {};
}

Json steer_model(const Json& arguments, Visit& visit) {
    constexpr std::array<std::string_view, 6> directions{"ahead", "back", "right", "left", "up", "down"};
    sandbox::Placer& placer = visit.sandbox().builder().placer();
    const std::string step = text_at(arguments, "step");
    if (step == "turn") {
        placer.turn();
    } else if (step == "mirror") {
        placer.mirror();
    } else if (step == "air") {
        placer.toggle_air();
    } else if (step == "confirm") {
        placer.confirm();
    } else if (step == "dismiss") {
        placer.dismiss();
    } else {
        placer.move(static_cast<sandbox::Placer::Direction>(index_of_name("direction", step, directions)),
                    arguments.value("blocks", 1));
    }
    return {};
}

Json refresh_clipboards(const Json& /*arguments*/, Visit& visit) {
    visit.sandbox().builder().clipboards().refresh();
    return {};
}

/// A link for the address bar has only the land, and leaves the present gesture open.
Json make_link(const Json& arguments, Visit& visit) {
    const link::MadeLink made =
        arguments.at("isWhole") ? visit.sandbox().make_link() : link::make_link({visit.sandbox().recipe().compiled()});
    return {{"fragment", made.fragment}, {"lacksBuildings", made.lacks_buildings}};
}

Json download(const Json& arguments, Visit& visit) {
    if (text_at(arguments, "extension") == ".fsw") {
        write_save(visit.sandbox());
    } else {
        write_recipe(visit.sandbox());
    }
    return {};
}

}  // namespace

std::optional<Json> answer_without_world(std::string_view name, const Json& arguments) {
    static const std::map<std::string_view, Json (*)(const Json&)> handlers{
        {"worlds", [](const Json&) { return built_in_worlds(); }},
        {"toolTable", [](const Json&) { return tool_table(); }},
        {"highlight", [](const Json& given) { return highlighted(text_at(given, "text")); }},
        {"isLink", [](const Json& given) { return Json(link::is_link(text_at(given, "text"))); }},
        {"findLink", find_link},
        {"findBlocks", find_blocks},
        {"shapesFor", shapes_for},
        {"icon", icon},
        {"soundClip", sound_clip},
        {"probeRecipe", probe_recipe},
    };
    const auto found = handlers.find(name);
    return found == handlers.end() ? std::nullopt : std::make_optional<Json>(found->second(arguments));
}

Json answer_in_world(std::string_view name, const Json& arguments, Visit& visit) {
    static const std::map<std::string_view, Json (*)(const Json&, Visit&)> handlers{
        {"place", [](const Json&, Visit& own) { return place_of(own.sandbox()); }},
        {"probe", probe},
        {"setParameter", set_parameter},
        {"setSeed", set_seed},
        {"setClock", set_clock},
        {"setWeather", set_weather},
        {"usePhoto", use_photo},
        {"useExport", use_export},
        {"setRelief", set_relief},
        {"travel", travel},
        {"returnToStart", return_to_start},
        {"hold", hold},
        {"runCommand", run_command},
        {"loadModel", load_model},
        {"steerModel", steer_model},
        {"chooseTool", choose_tool},
        {"setToolOption", set_tool_option},
        {"goToStep", go_to_step},
        {"usePlace", use_place},
        {"useClipboard", use_clipboard},
        {"clipboardThumbnail", clipboard_thumbnail},
        {"refreshClipboards", refresh_clipboards},
        {"makeLink", make_link},
        {"download", download},
    };
    const auto found = handlers.find(name);
    return found != handlers.end() ? found->second(arguments, visit)
                                   : throw Error("no such request: " + in_quotes(name));
}

}  // namespace fieldstone::web

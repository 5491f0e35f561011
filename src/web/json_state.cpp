#include "web/json_state.h"

#include <array>
#include <cmath>
#include <utility>

#include "base/weather_changes.h"
#include "sandbox/block_search.h"
#include "sandbox/labels.h"
#include "sandbox/new_world.h"
#include "sandbox/text/highlighting.h"
#include "web/json_export.h"
#include "web/json_photo.h"
#include "web/json_tools.h"

namespace fieldstone::web {
namespace {

/// In the order of `Parameter::Type`, `Transcript::Kind` and `Span::Style`.
constexpr std::array parameter_types{"number", "boolean", "choice"};
constexpr std::array entry_kinds{"command", "answer", "failure", "chat", "notice"};
constexpr std::array span_styles{"symbol", "comment",    "table",    "key",     "definition", "text",
                                 "number", "coordinate", "function", "keyword", "name"};

template <typename Enum>
const char* name_among(const auto& names, Enum value) {
    return names.at(static_cast<std::size_t>(value));
}

Json parameter_state(const Parameter& parameter) {
    const bool has_range = parameter.max - parameter.min < 1e15;
    return {{"name", parameter.name},
            {"type", name_among(parameter_types, parameter.type)},
            {"value", parameter.value},
            {"text", parameter.value_text()},
            {"range", has_range ? Json{parameter.min, parameter.max} : Json()},
            {"step", parameter.step},
            {"choices", parameter.choices},
            {"keys", parameter.keys}};
}

/// The seed is text, since JavaScript's numbers have only 53 bits.
Json recipe_state(const sandbox::LiveRecipe& live, int edit) {
    const Recipe& recipe = live.recipe();
    Json parameters = Json::array();
    for (const Parameter& parameter : recipe.parameters()) {
        parameters.push_back(parameter_state(parameter));
    }
    const std::optional<sandbox::Fault>& fault = live.fault();
    return {{"title", recipe.name()},
            {"description", recipe.description()},
            {"seed", std::to_string(recipe.seed())},
            {"parameters", std::move(parameters)},
            {"fault", fault ? Json{{"line", fault->line}, {"column", fault->column}, {"cause", fault->cause}} : Json()},
            {"isSettled", live.is_settled()},
            {"edit", edit},
            {"text", live.text()}};
}

Json hotbar_state(const sandbox::Hotbar& hotbar) {
    Json names = Json::array();
    for (const Block block : hotbar.blocks) {
        names.push_back(sandbox::short_name(block));
    }
    return {{"blocks", std::move(names)}, {"selected", hotbar.selected}};
}

Json status_state(Visit& visit, const Screen& screen) {
    sandbox::Sandbox& sandbox = visit.sandbox();
    const std::optional<Box> selection = sandbox.builder().selection().box();
    return {{"isFlying", sandbox.gameplay().player().is_flying},
            {"isRelief", visit.loop().screens().relief},
            {"isPlacing", sandbox.builder().placer().box().has_value()},
            {"clearsAir", sandbox.builder().placer().clears_air()},
            {"hasTerrain", visit.view().stats().quads_drawn > 0},
            {"isComplete", sandbox.recipe().is_settled() && visit.view().is_complete()},
            {"notice", sandbox.notice()},
            {"selection", selection ? sandbox::size_text(*selection) : ""},
            {"quality", sandbox::name_of(visit.view().renderer().quality())},
            {"density", screen.rung().density}};
}

Json clock_state(const WorldClock& clock) {
    return {{"minutes", std::floor(60 * clock.moment.hours)},
            {"season", sandbox::name_of(clock.moment.season)},
            {"isRunning", clock.is_running}};
}

Json transcript_state(const sandbox::Transcript& transcript) {
    constexpr double seconds_shown = 12;
    Json entries = Json::array();
    for (const sandbox::Transcript::Entry& entry : transcript.entries()) {
        entries.push_back({{"kind", name_among(entry_kinds, entry.kind)},
                           {"text", entry.text},
                           {"isNew", entry.age < seconds_shown}});
    }
    return entries;
}

Json relief_state(Visit& visit) {
    if (!visit.loop().screens().relief) {
        return {};
    }
    view::ReliefMode& relief = visit.view().relief();
    const view::ReliefScale scale = relief.scale().value_or(view::ReliefScale());
    const render::ReliefStyle& style = relief.style();
    return {{"fault", relief.fault()},
            {"range", {scale.low, scale.high}},
            {"distance", std::round(relief.camera().distance)},
            {"water", style.lines.water},
            {"rock", style.lines.rock},
            {"snow", style.lines.snow},
            {"isPainted", style.is_painted},
            {"isBlended", style.is_blended},
            {"showsTrees", style.shows_trees},
            {"isRotating", relief.is_rotating()}};
}

Json save_state(Visit& visit) {
    sandbox::Sandbox& sandbox = visit.sandbox();
    return {{"work", visit.work_count()},
            {"hasFile", sandbox.autosave().status().file.has_value()},
            {"fault", sandbox.autosave().status().fault}};
}

}  // namespace

Json StateReporter::changes(Visit& visit, const Screen& screen, int edit, bool shows_history) {
    sandbox::Sandbox& sandbox = visit.sandbox();
    Json changed = Json::object();
    const auto report = [&](const char* part, Json state) {
        if (!reported_.contains(part) || reported_[part] != state) {
            changed[part] = reported_[part] = std::move(state);
        }
    };
    report("recipe", recipe_state(sandbox.recipe(), edit));
    report("hotbar", hotbar_state(sandbox.gameplay().hotbar()));
    report("status", status_state(visit, screen));
    report("clock", clock_state(sandbox.site().clock()));
    report("weather", weather_name(sandbox.site().clock().weather));
    report("photo", photo_state(visit));
    report("refinement", sandbox.photo().refinement());
    report("shoot", shoot_state(sandbox.photo()));
    report("export", export_state(visit));
    report("transcript", transcript_state(sandbox.builder().transcript()));
    report("relief", relief_state(visit));
    report("save", save_state(visit));
    report("tools", tools_state(sandbox));
    report("stroke", sandbox.toolbox().status());
    report("places", places_state(sandbox.places()));
    if (shows_history) {
        report("history", history_state(sandbox.steps()));
    }
    const sandbox::KeptClipboards& clipboards = sandbox.builder().clipboards();
    if (std::exchange(clipboards_revision_, clipboards.revision()) != clipboards.revision()) {
        changed["clipboards"] = clipboards_state(clipboards);
    }
    if (changed.contains("recipe")) {  // writing the values in is too slow for every frame
        changed["recipe"]["text"] = sandbox.recipe().text_with_values();
    }
    return changed;
}

Json place_of(sandbox::Sandbox& sandbox) {
    const PlayerRecord player = sandbox::record_of(sandbox.gameplay().player());
    return {{"feet", {player.feet.x, player.feet.y, player.feet.z}},
            {"yaw", player.yaw},
            {"pitch", player.pitch},
            {"isFlying", player.is_flying},
            {"hours", sandbox.moment().hours},
            {"season", sandbox::name_of(sandbox.moment().season)},
            {"day", sandbox.moment().day},
            {"weather", weather_name(sandbox.site().clock().weather)}};
}

Json highlighted(std::string_view text) {
    Json pieces = Json::array();
    std::size_t done = 0;
    const auto add = [&](std::size_t end, const char* style) {
        if (end > done) {
            pieces.push_back(Json::array({text.substr(done, end - done), style}));
            done = end;
        }
    };
    for (const sandbox::Span& span : sandbox::highlight(text, sandbox::TextKind::recipe)) {
        add(span.start, "symbol");
        add(span.end, name_among(span_styles, span.style));
    }
    add(text.size(), "symbol");
    return pieces;
}

Json built_in_worlds() {
    Json worlds = Json::array();
    for (const std::string& name : sandbox::built_in_worlds_in_menu_order()) {
        const Recipe recipe = Recipe::built_in(name);
        worlds.push_back({{"name", name}, {"title", recipe.name()}, {"description", recipe.description()}});
    }
    return worlds;
}

}  // namespace fieldstone::web

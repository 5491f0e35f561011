#include "web/json_tools.h"

#include <algorithm>
#include <array>

#include "formats/png_writer.h"
#include "link/url_text.h"

namespace fieldstone::web {
namespace {

/// In the order of `ToolOption::Type`.
constexpr std::array tool_option_types{"number", "toggle", "choice", "text"};

/// How the wheel sets an option, if it does.
const char* wheel_of(sandbox::ToolOption::Id id) {
    if (id == sandbox::ToolOption::Id::size) {
        return "Wheel";
    }
    return id == sandbox::ToolOption::Id::strength ? "Shift+wheel" : "";
}

Json tool_option_state(const sandbox::ToolOption& option) {
    return {{"id", static_cast<int>(option.id)},
            {"type", tool_option_types.at(static_cast<std::size_t>(option.type))},
            {"label", option.label},
            {"value", option.value},
            {"range", {option.least, option.most}},
            {"choices", std::vector<std::string>(option.choices.begin(), option.choices.end())},
            {"example", option.example},
            {"text", option.text},
            {"wheel", wheel_of(option.id)}};
}

}  // namespace

Json tool_table() {
    Json groups = Json::array();
    for (const std::string_view label : sandbox::tool_group_labels) {
        groups.push_back({{"label", label}, {"tools", Json::array()}});
    }
    for (int index = 0; const sandbox::ToolInfo& tool : sandbox::all_tools()) {
        groups.at(static_cast<std::size_t>(tool.group))["tools"].push_back({{"index", index++}, {"label", tool.label}});
    }
    return groups;
}

Json tools_state(sandbox::Sandbox& sandbox) {
    sandbox::Toolbox& toolbox = sandbox.toolbox();
    if (!toolbox.is_open()) {
        return {};
    }
    Json options = Json::array();
    for (const sandbox::ToolOption& option : toolbox.options().shown()) {
        options.push_back(tool_option_state(option));
    }
    return {{"chosen", toolbox.chosen()},   {"group", static_cast<int>(toolbox.info().group)},
            {"isHand", toolbox.has_hand()}, {"isForSelection", toolbox.info().group == sandbox::ToolGroup::selection},
            {"hint", toolbox.info().hint},  {"symmetry", sandbox.gameplay().symmetry().text()},
            {"options", std::move(options)}};
}

Json history_state(sandbox::StepList& list) {
    Json steps = Json::array();
    for (const HistoryStep& step : list.show()) {
        steps.push_back({{"number", step.number}, {"label", step.label}});
    }
    return {{"steps", std::move(steps)}, {"current", list.current()}};
}

Json places_state(const sandbox::Places& places) {
    Json names = Json::array();
    for (const NamedPlace& place : places.all()) {
        names.push_back(place.name);
    }
    return names;
}

Json clipboards_state(const sandbox::KeptClipboards& clipboards) {
    Json rows = Json::array();
    for (const store::KeptClipboard& kept : clipboards.list()) {
        const std::string size = kept.fault.empty() ? sandbox::size_text({{}, BlockPos{} + (kept.head.size - 1)}) : "";
        rows.push_back({{"name", kept.name}, {"size", size}, {"fault", kept.fault}});
    }
    return rows;
}

Json choose_tool(const Json& arguments, Visit& visit) {
    visit.sandbox().toolbox().choose(arguments.at("index"));
    return {};
}

Json set_tool_option(const Json& arguments, Visit& visit) {
    const auto id = static_cast<sandbox::ToolOption::Id>(arguments.at("id").get<int>());
    if (const Json& value = arguments.at("value"); value.is_string()) {
        visit.sandbox().toolbox().options().set_text(id, value);
    } else {
        visit.sandbox().toolbox().options().set(id, value);
    }
    return {};
}

Json go_to_step(const Json& arguments, Visit& visit) {
    visit.sandbox().steps().go_to(arguments.at("number"));
    return {};
}

Json use_place(const Json& arguments, Visit& visit) {
    sandbox::Places& places = visit.sandbox().places();
    const std::string verb = arguments.at("verb");
    const std::string name = arguments.value("name", "");
    if (verb == "add") {
        places.mark();
    } else if (verb == "rename") {
        places.rename(name, arguments.at("newName").get<std::string>());
    } else if (verb == "remove") {
        places.forget(name);
    } else {
        visit.sandbox().notify(places.go_to(name), 1.5);
    }
    return {};
}

Json use_clipboard(const Json& arguments, Visit& visit) {
    sandbox::KeptClipboards& clipboards = visit.sandbox().builder().clipboards();
    const std::string verb = arguments.at("verb");
    const std::string name = arguments.value("name", "");
    if (verb == "add") {
        clipboards.keep();
    } else if (verb == "rename") {
        clipboards.rename(name, arguments.at("newName"));
    } else if (verb == "remove") {
        clipboards.remove(name);
    } else {
        clipboards.load(name);
    }
    return {};
}

Json clipboard_thumbnail(const Json& arguments, Visit& visit) {
    const std::vector<store::KeptClipboard>& list = visit.sandbox().builder().clipboards().list();
    const auto kept = std::ranges::find(list, arguments.at("name").get<std::string>(), &store::KeptClipboard::name);
    return kept != list.end() && kept->fault.empty() ? link::to_base64(formats::png_of(kept->head.thumbnail)) : "";
}

}  // namespace fieldstone::web

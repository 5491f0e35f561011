#include "game/settings.h"

#include <set>

#include <fmt/format.h>

#include "base/files/files.h"
#include "base/text.h"
#include "fieldstone/world.h"
#include "game/input/keys.h"
#include "recipe/toml_field.h"
#include "sandbox/labels.h"

namespace fieldstone::game {
namespace {

using recipe::Field;

constexpr int settings_version = 1;
constexpr std::size_t largest_file = 1 << 16;

void read(const std::optional<Field>& field, Settings::Limits limits, double& into) {
    into = field ? field->number() : into;
    if (field && (into < limits.least || into > limits.most)) {
        field->fail(fmt::format("{} must be from {} to {}", in_quotes(field->name()), limits.least, limits.most));
    }
}

void read(const std::optional<Field>& field, bool& into) {
    into = field ? field->boolean() : into;
}

std::optional<Quality> read_quality(const Field& field) {
    std::vector<std::string> names{"auto"};
    names.insert(names.end(), quality_names.begin(), quality_names.end());
    const std::string name = lower_case(field.text());
    if (std::ranges::count(names, name) == 0) {
        field.fail(unknown_word("quality", field.text(), names));
    }
    return name == "auto" ? std::nullopt : std::optional(quality_named(name));
}

std::vector<int> read_keys(const Field& entry, std::set<int>& taken) {
    std::vector<int> keys;
    for (const Field& name : entry.elements()) {
        const std::optional<int> key = key_named(name.text());
        if (!key) {
            name.fail("there is no key " + in_quotes(name.text()) + did_you_mean(name.text(), key_names()));
        }
        if (slot_of_key(*key) || !taken.insert(*key).second) {
            name.fail(in_quotes(name.text()) + " already has a use");
        }
        keys.push_back(*key);
    }
    return keys;
}

void read_bindings(const Field& table, Bindings& bindings) {
    std::vector<std::string> names;
    std::ranges::transform(all_controls(), std::back_inserter(names), &ControlInfo::name);
    std::set<int> taken;
    for (const Field& entry : table.entries()) {
        const auto name = std::ranges::find(names, entry.name());
        if (name == names.end()) {
            entry.fail_at_key(unknown_word("control", entry.name(), names));
        }
        bindings.bind(all_controls()[name - names.begin()].control, read_keys(entry, taken));
    }
}

Settings read_settings(const Field& root) {
    if (const auto version = root.find("version"); version && version->integer(1, 1'000'000) > settings_version) {
        version->fail("these settings are from a newer Fieldstone");
    }
    root.allow_keys({"version", "view", "field_of_view", "sensitivity", "invert_y", "ui_scale", "vsync", "quality",
                     "volume", "keys"});
    Settings settings;
    if (const auto view = root.find("view")) {
        settings.view = static_cast<int>(view->integer(WorldOptions::shortest_view, WorldOptions::longest_view));
    }
    read(root.find("field_of_view"), Settings::field_of_view_limits, settings.field_of_view);
    read(root.find("sensitivity"), Settings::sensitivity_limits, settings.sensitivity);
    read(root.find("invert_y"), settings.invert_y);
    read(root.find("ui_scale"), Settings::ui_scale_limits, settings.ui_scale);
    read(root.find("vsync"), settings.vsync);
    read(root.find("volume"), Settings::volume_limits, settings.volume);
    if (const auto quality = root.find("quality")) {
        settings.quality = read_quality(*quality);
    }
    if (const auto keys = root.find("keys")) {
        read_bindings(*keys, settings.bindings);
    }
    return settings;
}

std::string text_of(const Settings& settings) {
    std::string text = fmt::format("version = {}\n", settings_version);
    text += settings.view ? fmt::format("view = {}\n", *settings.view) : "";
    text += settings.quality ? fmt::format("quality = \"{}\"\n", sandbox::name_of(*settings.quality)) : "";
    text += fmt::format("volume = {}\n", settings.volume);
    text +=
        fmt::format("field_of_view = {}\nsensitivity = {}\ninvert_y = {}\nui_scale = {}\nvsync = {}\n\n[keys]\n",
                    settings.field_of_view, settings.sensitivity, settings.invert_y, settings.ui_scale, settings.vsync);
    for (const ControlInfo& info : all_controls()) {
        std::vector<std::string> quoted;
        for (const int key : settings.bindings.keys_of(info.control)) {
            quoted.push_back(key == '\\' ? R"('\')" : fmt::format("\"{}\"", key_name(key)));
        }
        text += fmt::format("{} = [{}]\n", info.name, comma_separated(quoted));
    }
    return text;
}

}  // namespace

std::filesystem::path settings_file() {
    return user_config_folder() / "settings.toml";
}

Settings load_settings(const std::filesystem::path& file) {
    if (std::error_code error; !std::filesystem::exists(file, error) && !error) {
        return {};
    }
    const std::string text = read_file(file, largest_file + 1);
    if (text.size() > largest_file) {
        throw Error(fmt::format("{}: settings are limited to 64 KiB", printable(file.string())));
    }
    const recipe::RecipeText source(text, file.string());
    const toml::table document = recipe::parse_toml(source);
    return read_settings(Field(source, document, "", {1, 1}));
}

std::optional<std::filesystem::path> save_settings(const Settings& settings, const std::filesystem::path& file) {
    std::optional<std::filesystem::path> kept;
    try {
        static_cast<void>(load_settings(file));
    } catch (const Error&) {
        kept = unused_path(file.parent_path(), file.stem().string() + "-damaged", ".toml");
        rename_file(file, *kept);
    }
    make_folder(file.parent_path());
    write_file(file, text_of(settings));
    return kept;
}

}  // namespace fieldstone::game

#include "cli/view_arguments.h"

#include <fmt/format.h>

#include "base/logging.h"
#include "base/moon.h"
#include "base/text.h"
#include "cli/values.h"
#include "sandbox/launch.h"
#include "terrain/compiled_recipe.h"

namespace fieldstone::cli {
namespace {

Culling culling_named(std::string_view name) {
    return static_cast<Culling>(index_of_name("culling", name, culling_names));
}

}  // namespace

void ViewArguments::add_options(std::vector<Option>& options) {
    options.insert(
        options.end(),
        {
            {"--at", "X,Y,Z", "The position of the eye; by default where a player starts",
             [this](auto option, auto& text) { eye = parse_point(option, text); }},
            {"--look", "YAW,PITCH", "In degrees: yaw 0 faces -Z and 90 faces +X; negative pitch looks down",
             [this](auto option, auto& text) { look = parse_look(option, text); }},
            {"--time", "HH:MM", "The time of day, or dawn, noon, dusk or midnight",
             [this](auto option, auto& text) { hours = value_of(option, text, parse_time); }},
            offering(season_names,
                     {"--season", "NAME", "spring, summer, autumn or winter",
                      [this](auto option, auto& text) { season = value_of(option, text, season_named); }}),
            offering(weather_choice_names,
                     {"--weather", "NAME", "clear, overcast, fog, rain or snow; auto follows the climate",
                      [this](auto option, auto& text) { weather = value_of(option, text, weather_choice_named); }}),
            offering(moon_names, {"--moon", "PHASE", "The phase of the moon, such as full, new or first_quarter",
                                  [this](auto option, auto& text) { moon = value_of(option, text, moon_named); }}),
            flag("--relief", "Shows the surface as a smooth heightmap instead of blocks", relief),
        });
    add_display_options(options);
}

void ViewArguments::add_display_options(std::vector<Option>& options) {
    options.insert(
        options.end(),
        {
            {"--view", "BLOCKS",
             fmt::format("How far to see, from {} to {}", WorldOptions::shortest_view, WorldOptions::longest_view),
             [this](auto option, auto& text) {
                 view = static_cast<int>(
                     parse_integer(option, text, WorldOptions::shortest_view, WorldOptions::longest_view));
             }},
            {"--size", "WxH", "In pixels; 1280x720 if not given",
             [this](auto option, auto& text) { size = parse_size(option, text); }},
            offering(quality_names,
                     {"--quality", "LEVEL", "fast, balanced or high; fast by default on a software renderer",
                      [this](auto option, auto& text) { renderer.quality = value_of(option, text, quality_named); }}),
            {"--memory", "MIB", "For blocks and meshes; a view that needs more gets less detail or distance",
             [this](auto option, auto& text) {
                 renderer.memory_budget = static_cast<int>(parse_integer(option, text, 16, 65'536));
             }},
            offering(culling_names,
                     {"--culling", "WAY", "auto, none, processor or compute: how hidden terrain is left out",
                      [this](auto option, auto& text) { renderer.culling = value_of(option, text, culling_named); }}),
            offering(std::array{"auto", "discrete", "integrated", "software"},
                     {"--gpu", "WHICH", "auto for the fastest, discrete, integrated, software, or a PCI address",
                      [this](auto /*option*/, auto& text) { gpu = lower_case(text); }}),
            {"--gl", "auto|3.3", "3.3 forces the fallback path, for drivers with faults",
             [this](auto option, auto& text) {
                 if (text != "auto" && text != "3.3") {
                     throw UsageError(fmt::format("{} must be auto or 3.3, not {}", option, in_quotes(text)));
                 }
                 renderer.force_gl33 = text == "3.3";
             }},
        });
}

WorldClock ViewArguments::clock(WorldClock otherwise, const WeatherClimate& climate) const {
    Moment& moment = otherwise.moment;
    moment.hours = hours.value_or(moment.hours);
    moment.season = season.value_or(moment.season);
    moment.day = moon ? day_with_moon(moment.day, *moon) : moment.day;
    otherwise.weather = weather ? weather->kind : otherwise.weather;
    return with_weather_settled(otherwise, climate);
}

Player ViewArguments::starting_player(const Terrain& terrain, const std::optional<PlayerRecord>& saved) const {
    const auto turned = [&](Player player) {
        player.look = look.value_or(player.look);
        return player;
    };
    if (saved && !eye) {
        return turned(sandbox::player_from(*saved));
    }
    const Spawn spawn = eye ? Spawn{.feet = *eye - glm::dvec3(0, Player::eye_height, 0)} : terrain.spawn();
    if (!eye && !spawn.on_ground && !terrain.compiled()->start.eye) {
        log(LogLevel::info,
            "there is no ground to stand on near the origin, so the view starts there; --at chooses a place");
    }
    return turned(sandbox::player_at(spawn));
}

Option drag_to_look_option(bool& is_given) {
    return flag("--drag-to-look", "Never captures the mouse; for remote desktops and tablets", is_given);
}

}  // namespace fieldstone::cli

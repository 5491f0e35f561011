#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "base/moon.h"
#include "base/text.h"
#include "base/weather_changes.h"
#include "fieldstone/physics.h"
#include "link/link.h"
#include "link/link_data.h"
#include "link/link_fields.h"
#include "recipe/climate.h"
#include "store/records.h"
#include "store/save.h"
#include "store/save_folder.h"
#include "terrain/fitting/fitted_formula.h"

namespace fieldstone::link {
namespace {

/// What a link's `formula`, `world` or `data` gives.
struct Land {
    Recipe recipe;
    std::string note;
    std::vector<EditedChunk> buildings;
};

[[noreturn]] void refuse(std::string_view key, std::string_view text, std::string_view form) {
    throw Error(fmt::format("the link's {} must be {}, not {}", key, form, in_quotes(text)));
}

/// Whether a field that has two values has the second.
bool is_second(const LinkFields& fields, std::string_view key, std::string_view first, std::string_view second) {
    const std::string text = lower_case(fields.find(key).value_or(std::string(first)));
    if (text != first && text != second) {
        refuse(key, text, fmt::format("{} or {}", first, second));
    }
    return text == second;
}

std::optional<std::int64_t> seed_in(const LinkFields& fields) {
    const std::optional<std::string> text = fields.find("seed");
    if (text && !parse_whole_number(*text)) {
        refuse("seed", *text, "a whole number");
    }
    return text ? parse_whole_number(*text) : std::nullopt;
}

Land land_of_data(std::string_view text) {
    LinkData data;
    try {
        data = decode_data(text);
    } catch (const Error& error) {
        throw Error(fmt::format("this link is cut off or damaged ({}); ask for the whole of it", error.what()));
    }
    return {Recipe::parse(data.recipe_text, "link").with_assets(data.assets), "", std::move(data.buildings)};
}

Land land_in(const LinkFields& fields) {
    const std::optional<std::string> formula = fields.find("formula");
    const std::optional<std::string> world = fields.find("world");
    const std::optional<std::string> data = fields.find("data");
    if ((formula ? 1 : 0) + (world ? 1 : 0) + (data ? 1 : 0) != 1) {
        throw Error("a link needs exactly one of formula, world and data; this one may be cut off");
    }
    if (formula) {
        auto [recipe, note] = terrain::fit_formula(
            *formula,
            {.is_z_up = is_second(fields, "up", "y", "z"), .seed = seed_in(fields).value_or(0), .reads_files = false});
        return {std::move(recipe), std::move(note)};
    }
    return world ? Land{Recipe::built_in(*world)} : land_of_data(data.value_or(""));
}

void set_values(const LinkFields& fields, Recipe& recipe) {
    recipe.set_seed(seed_in(fields).value_or(recipe.seed()));
    for (const std::string_view setting : fields.all("set")) {
        const std::size_t equals = setting.find('=');
        if (equals == std::string_view::npos) {
            refuse("set", setting, "NAME=VALUE");
        }
        recipe.set(setting.substr(0, equals), setting.substr(equals + 1));
    }
}

Spawn spawn_at(const std::string& eye, bool is_flying) {
    const std::vector<double> n = parse_numbers(eye, ",,");
    if (n.empty() || std::ranges::any_of(n, [](double coordinate) { return std::abs(coordinate) > world_limit; })) {
        refuse("at", eye, "a position in the world, such as 0,80,-20.5");
    }
    return {.feet = {n[0], n[1] - Player::eye_height, n[2]}, .on_ground = !is_flying};
}

Look look_of(const std::string& text) {
    const std::vector<double> n = parse_numbers(text, ",");
    if (n.empty() || std::abs(n[1]) > 90) {
        refuse("look", text, "a yaw and a pitch from -90 to 90, such as 45,-20");
    }
    return {std::remainder(n[0], 360.0), n[1]};
}

void set_player(const LinkFields& fields, Site& site) {
    const std::optional<std::string> eye = fields.find("at");
    const std::optional<std::string> look = fields.find("look");
    if (eye || look) {
        Spawn spawn = eye ? spawn_at(*eye, !is_second(fields, "fly", "1", "0")) : site.terrain().spawn();
        spawn.look = look ? look_of(*look) : spawn.look;
        site.remember_player({spawn.feet, spawn.look.yaw, spawn.look.pitch, !spawn.on_ground});
    }
}

int day_of(const std::string& text) {
    constexpr std::int64_t last_day = 1 << 30;
    const std::int64_t day = parse_whole_number(text).value_or(-1);
    if (day < 0 || day > last_day) {
        refuse("day", text, fmt::format("a whole number from 0 to {}", last_day));
    }
    return static_cast<int>(day);
}

void set_clock(const LinkFields& fields, const WeatherClimate& climate, Site& site) {
    WorldClock clock = site.clock();
    if (const std::optional<std::string> time = fields.find("time")) {
        clock.moment.hours = parse_time(*time);
    }
    if (const std::optional<std::string> season = fields.find("season")) {
        clock.moment.season = season_named(*season);
    }
    if (const std::optional<std::string> day = fields.find("day")) {
        clock.moment.day = day_of(*day);
    }
    if (const std::optional<std::string> moon = fields.find("moon")) {
        clock.moment.day = day_with_moon(clock.moment.day, moon_named(*moon));
    }
    if (const std::optional<std::string> weather = fields.find("weather")) {
        clock.weather = weather_choice_named(*weather).kind;
    }
    clock = with_weather_settled(clock, climate);
    if (clock != site.clock()) {
        site.set_clock(clock);
    }
}

std::optional<Lens> lens_in(const LinkFields& fields) {
    std::optional<Lens> lens;
    for (const LensField& field : lens_fields) {
        if (const std::optional<std::string> text = fields.find(field.key)) {
            const std::optional<double> number = parse_number(*text);
            if (!number || *number < field.least || *number > field.most) {
                refuse(field.key, *text, fmt::format("a number from {} to {}", field.least, field.most));
            }
            lens = lens.value_or(Lens());
            (*lens).*field.value = *number;
        }
    }
    return lens;
}

}  // namespace

bool is_link(std::string_view text) {
    text = trimmed(text);
    const std::string_view page = text.substr(0, text.find('#'));
    if (page.starts_with("http://") || page.starts_with("https://") || page.starts_with("file://")) {
        return true;
    }
    const bool has_fields = page.size() < text.size() && !key_at_start(text.substr(page.size() + 1)).empty();
    return has_fields && (page.empty() || page.ends_with(".html"));
}

LinkedWorld open_link(std::string_view link, const SiteOptions& options, const std::string& picture) {
    link = trimmed(link);
    const std::size_t mark = link.find('#');
    const std::string_view fragment = mark == std::string_view::npos ? "" : link.substr(mark + 1);
    if (fragment.size() > longest_link) {
        throw Error("this link is too long: the limit is " + counted(longest_link, "character"));
    }
    const LinkFields fields(fragment);
    Land land = land_in(fields);
    set_values(fields, land.recipe);
    if (!picture.empty()) {
        land.recipe = store::RecipeRecord::of(land.recipe).read(picture);
    }
    const std::optional<Lens> lens = lens_in(fields);

    Site site = Site::begin(land.recipe, store::user_saves_folder(), options);
    store::PackedChunks chunks;
    for (const EditedChunk& chunk : land.buildings) {
        chunks[chunk.position] = site.save()->codec().pack(*chunk.edits);
    }
    site.save()->start_with(std::move(chunks));
    set_player(fields, site);
    set_clock(fields, recipe::climate_of(land.recipe), site);
    return {std::move(site), std::move(land.note), lens};
}

}  // namespace fieldstone::link

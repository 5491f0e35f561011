#include "cli/world_arguments.h"

#include <algorithm>
#include <limits>

#include <fmt/format.h>

#include "base/logging.h"
#include "base/text.h"
#include "cli/terminal.h"
#include "cli/values.h"
#include "fieldstone/scheduler.h"
#include "link/picture_link.h"
#include "recipe/recipe_spec.h"
#include "store/origins.h"
#include "store/save_folder.h"
#include "terrain/fitting/fitted_formula.h"

namespace fieldstone::cli {
namespace {

std::vector<std::string> simd_choices() {
    std::vector<std::string> choices = Terrain::simd_targets();
    choices.insert(choices.begin(), "auto");
    return choices;
}

bool is_z_axis(std::string_view name) {
    return index_of_name("axis", name, std::array<std::string_view, 2>{"y", "z"}) == 1;
}

void apply_setting(Recipe& recipe, std::string_view setting) {
    const std::size_t equals = setting.find('=');
    if (equals == std::string_view::npos) {
        throw UsageError(fmt::format("--set must be NAME=VALUE, not {}", in_quotes(setting)));
    }
    try {
        recipe.set(trimmed(setting.substr(0, equals)), setting.substr(equals + 1));
    } catch (const Error& error) {
        throw UsageError(fmt::format("--set: {}", error.what()));
    }
}

}  // namespace

std::optional<std::filesystem::path> path_of_save(const std::string& word) {
    std::error_code ignored;
    const std::filesystem::path given = word;
    if (given.has_parent_path() || (exists(given, ignored) && !is_directory(given, ignored))) {
        return std::nullopt;
    }
    const std::string name = lower_case(word).ends_with(store::save_extension) ? word : word + ".fsw";
    for (const std::filesystem::path& path : {std::filesystem::path(name), store::user_saves_folder() / name}) {
        if (is_regular_file(path, ignored)) {
            return path;
        }
    }
    return std::nullopt;
}

std::vector<Option> WorldArguments::options(std::string world_option) {
    using Limits = std::numeric_limits<std::int64_t>;
    return {
        offering(Recipe::built_in_names(), {std::move(world_option), "NAME|FILE",
                                            "A built-in world, a recipe, a heightmap (PNG, GeoTIFF, .hgt, .r16), a "
                                            "save, a link, a picture with a link, or "
                                            "fieldstone://HOST:PORT; overworld if not given",
                                            [this](auto, auto& text) { world_ = text; }}),
        {"--formula", "EXPR", "Instead of WORLD: a world that is solid where the formula holds",
         [this](auto, auto& text) { formula_ = text; }},
        offering(std::array{"y", "z"},
                 {"--up", "y|z", "Which axis of --formula points up; y if not given",
                  [this](auto option, auto& text) { is_z_up_ = value_of(option, text, is_z_axis); }}),
        {"--seed", "N", "The seed of all noise and trees",
         [this](auto option, auto& text) { seed_ = parse_integer(option, text, Limits::min(), Limits::max()); }},
        {"--set", "NAME=VALUE", "Sets a parameter of the recipe; repeatable",
         [this](auto, auto& text) { settings_.push_back(text); }, Option::Use::repeatable},
        {"--threads", "N", "Worker threads; by default as many as suit the processor",
         [this](auto option, auto& text) {
             threads_ = static_cast<int>(parse_integer(option, text, 1, most_workers));
             set_worker_count(threads_);
         }},
        {"--simd", "TARGET", "The instruction set: " + comma_separated(simd_choices()),
         [this](auto option, auto& text) {
             simd_ = lower_case(text);
             if (std::ranges::count(simd_choices(), simd_) == 0) {
                 throw UsageError(fmt::format("on this processor {} must be one of {}, not {}", option,
                                              comma_separated(simd_choices()), in_quotes(text)));
             }
         }},
    };
}

Option WorldArguments::name_option() {
    return {"--name", "NAME", "The player, who has a place, a history and a clipboard; 'player' if not given",
            [this](auto option, auto& text) {
                value_of(option, text, net::require_good_name);
                player_ = text;
            }};
}

Option WorldArguments::true_size_option() {
    return flag("--true-size", "Leaves --formula as it is, with one block for each unit", keeps_true_size_);
}

std::string OpenWorld::remark_on(const Terrain& terrain) const {
    return terrain::remark_on(recipe, terrain, site && site->has_edits(), note);
}

bool OpenWorld::has_other_recipe() const {
    return site->save() && store::RecipeRecord::of(recipe) != site->save()->recipe_record();
}

OpenWorld WorldArguments::open_to_read() const {
    if (is_server()) {
        return with_arguments(net::site_of(join(net::Purpose::look)));
    }
    if (is_link()) {
        return open_link();
    }
    return is_save() ? with_arguments(Site::read(file().value_or(""), site_options())) : open_recipe();
}

OpenWorld WorldArguments::open_to_write() const {
    if (is_server()) {
        throw UsageError("this needs a world of its own, not a server's address");
    }
    if (is_link()) {
        return open_link();
    }
    if (is_save()) {
        return with_arguments(Site::open(file().value_or(""), site_options()));
    }
    OpenWorld open = open_recipe();
    open.site = std::make_shared<Site>(Site::begin(open.recipe, store::user_saves_folder(), site_options()));
    return open;
}

OpenWorld WorldArguments::open_to_edit() const {
    return is_server() ? with_arguments(net::site_of(join(net::Purpose::edit))) : open_to_write();
}

OpenWorld WorldArguments::with_arguments(Site site) const {
    return {adjusted(site.recipe()), std::make_shared<Site>(std::move(site))};
}

std::shared_ptr<net::Client> WorldArguments::join(net::Purpose purpose) const {
    if (seed_ || !settings_.empty()) {
        throw UsageError("a server's world takes no --seed or --set; an admin can change it with 'seed' and 'param'");
    }
    net::JoinOptions options{value_of("WORLD", world_.value_or(""), net::Address::parse), purpose, player_,
                             net::password_from_environment(), simd_};
    try {
        return net::Client::join(options);
    } catch (const net::Refusal& refusal) {
        if (refusal.cause != net::Cause::password || !options.password.empty()) {
            throw;
        }
        options.password = ask_for_password().value_or("");
        if (options.password.empty()) {
            throw Error(fmt::format("{}; set FIELDSTONE_PASSWORD", refusal.what()));
        }
    }
    return net::Client::join(options);
}

bool WorldArguments::is_save() const {
    const std::optional<std::filesystem::path> path = file();
    return !formula_ && path && store::looks_like_save(*path);
}

Recipe WorldArguments::adjusted(Recipe recipe) const {
    if (is_z_up_ && !formula_) {
        throw UsageError("--up is for --formula; in a recipe, write up = \"z\" under [terrain]");
    }
    recipe.set_seed(seed_.value_or(recipe.seed()));
    for (const std::string& setting : settings_) {
        apply_setting(recipe, setting);
    }
    return recipe;
}

OpenWorld WorldArguments::open_link() const {
    const std::string picture = link::is_link(world_.value_or("")) ? "" : named_file().value_or("").string();
    auto [site, note, lens] = link::open_link(link_text().value_or(""), site_options(), picture);
    OpenWorld open = with_arguments(std::move(site));
    open.note = std::move(note);
    open.lens = lens;
    return open;
}

OpenWorld WorldArguments::open_recipe() const {
    if (world_ && formula_) {
        throw UsageError("give either a world or --formula, not both");
    }
    if (formula_) {
        auto [recipe, note] =
            terrain::fit_formula(*formula_, {is_z_up_.value_or(false), fits_formula_, seed_.value_or(0)});
        return {adjusted(std::move(recipe)), nullptr, settings_.empty() ? std::move(note) : ""};
    }
    const std::optional<std::filesystem::path> path = file();
    if (std::error_code ignored;
        path && path->string().find(':') != std::string::npos && !std::filesystem::exists(*path, ignored)) {
        throw Error(
            fmt::format("there is no file {}; a server is written fieldstone://HOST:PORT", in_quotes(path->string())));
    }
    hint_at_hidden_save();
    return {adjusted(path ? Recipe::load(*path) : Recipe::built_in(world_.value_or("overworld")))};
}

void WorldArguments::hint_at_hidden_save() const {
    if (world_ && !is_link() && !file() && path_of_save(*world_)) {
        log(LogLevel::info, "'{0}' is the built-in world; for the save of that name, write {0}.fsw", *world_);
    }
}

std::optional<std::filesystem::path> WorldArguments::earlier_save(const Recipe& recipe) const {
    if (is_link()) {
        return std::nullopt;
    }
    return store::earlier_save_of(recipe, file(), [&](const Recipe& saved) {
        return store::RecipeRecord::of(adjusted(saved)) == store::RecipeRecord::of(saved);
    });
}

WorldArguments WorldArguments::for_save(const std::filesystem::path& file) const {
    WorldArguments other = *this;
    other.world_ = file.string();
    other.formula_.reset();
    other.is_z_up_.reset();
    return other;
}

std::optional<std::string> WorldArguments::link_text() const {
    if (formula_ || !world_) {
        return std::nullopt;
    }
    if (link::is_link(*world_)) {
        return world_;
    }
    const std::optional<std::filesystem::path> path = named_file();
    return path ? link::find_link_in_file(*path) : std::nullopt;
}

std::optional<std::filesystem::path> WorldArguments::file() const {
    return is_link() ? std::nullopt : named_file();
}

/// A built-in name wins over a file of that name; "./flat" is the file.
std::optional<std::filesystem::path> WorldArguments::named_file() const {
    if (!world_ || is_server() || std::ranges::count(Recipe::built_in_names(), *world_) > 0) {
        return std::nullopt;
    }
    if (std::optional<std::filesystem::path> save = path_of_save(*world_)) {
        return save;
    }
    std::error_code ignored;
    const bool looks_like_file =
        world_->find_first_of("./\\") != std::string::npos || std::filesystem::exists(*world_, ignored);
    return looks_like_file ? world_ : std::nullopt;
}

}  // namespace fieldstone::cli

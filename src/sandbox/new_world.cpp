#include "sandbox/new_world.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "fieldstone/error.h"
#include "link/link.h"
#include "link/picture_link.h"
#include "recipe/heightmap_recipe.h"
#include "sandbox/text_hash.h"
#include "terrain/fitting/fitted_formula.h"

namespace fieldstone::sandbox {

std::vector<std::string> built_in_worlds_in_menu_order() {
    std::vector<std::string> names = Recipe::built_in_names();
    std::ranges::stable_sort(names, {}, [](const std::string& name) {
        constexpr std::array first{"continents", "island", "overworld", "surfaces"};
        const bool is_blank = name == "flat" || name == "void";
        return std::ranges::find(first, name) - first.begin() + (is_blank ? 1 : 0);
    });
    return names;
}

std::int64_t seed_from_text(std::string_view text) {
    return parse_whole_number(text).value_or(static_cast<std::int64_t>(hash_of_text(text) % 1'000'000'000));
}

Launch launch_new_world(Recipe recipe, std::string_view typed_seed, const std::optional<std::filesystem::path>& file) {
    const std::string_view seed = trimmed(typed_seed);
    recipe.set_seed(seed.empty() ? recipe.seed() : seed_from_text(seed));
    const Terrain terrain(recipe);
    return {recipe, terrain, player_at(terrain.spawn()), file};
}

Launch launch_dropped_file(const std::filesystem::path& file, std::string_view typed_seed) {
    if (const std::optional<std::string> found = link::find_link_in_file(file)) {
        return launch_link(*found);
    }
    if (!recipe::is_heightmap_file(file)) {
        throw Error(
            "Only a heightmap or a picture from the game can be dropped here. "
            "To place a model, pick a world first, and drop it on that.");
    }
    return launch_new_world(Recipe::load(file), typed_seed, file);
}

Launch launch_link(std::string_view link) {
    link::LinkedWorld linked = link::open_link(link, default_site_options());
    Launch launch = launch_site(std::make_shared<Site>(std::move(linked.site)));
    launch.note = terrain::remark_on(launch.recipe, launch.terrain, launch.site->has_edits(), linked.note);
    launch.lens = linked.lens;
    return launch;
}

Launch launch_formula(std::string_view formula, bool is_z_up, std::string_view typed_seed) {
    if (link::is_link(formula)) {
        return launch_link(formula);
    }
    const std::string_view seed = trimmed(typed_seed);
    const terrain::FittedFormula fitted =
        terrain::fit_formula(formula, {.is_z_up = is_z_up, .seed = seed.empty() ? 0 : seed_from_text(seed)});
    Launch launch = launch_new_world(fitted.recipe, "", std::nullopt);
    launch.note = terrain::remark_on(launch.recipe, launch.terrain, /*has_edits=*/false, fitted.note);
    return launch;
}

}  // namespace fieldstone::sandbox

#include "store/records.h"

namespace fieldstone::store {
namespace {

/// Moves the entries of `later` into `map`, replacing entries with the same keys.
template <typename Map>
void overwrite(Map& map, Map& later) {
    if (later.size() > map.size()) {
        later.merge(map);  // `merge` skips the keys that `later` has
        return map.swap(later);
    }
    for (auto& [key, value] : later) {
        map.insert_or_assign(key, std::move(value));
    }
}

}  // namespace

RecipeRecord RecipeRecord::of(const Recipe& recipe) {
    RecipeRecord record{recipe.text(), recipe.seed()};
    for (const Parameter& parameter : recipe.parameters()) {
        record.parameters[parameter.name] = parameter.value_text();
    }
    record.assets = recipe.assets();
    return record;
}

Recipe RecipeRecord::read(std::string origin) const {
    Recipe recipe = Recipe::parse(text, std::move(origin)).with_assets(assets);
    recipe.set_seed(seed);
    for (const auto& [name, value] : parameters) {
        recipe.set(name, value);
    }
    return recipe;
}

void Batch::absorb(Batch later) {
    for (const auto& [id, header] : later.headers) {
        if (!header) {
            steps.erase(id);
        }
    }
    if (later.recipe) {
        recipe = std::move(later.recipe);
    }
    if (!later.blocks.empty()) {
        blocks = std::move(later.blocks);
    }
    overwrite(layers, later.layers);
    overwrite(chunks, later.chunks);
    overwrite(players, later.players);
    overwrite(clipboards, later.clipboards);
    overwrite(settings, later.settings);
    overwrite(headers, later.headers);
    overwrite(steps, later.steps);
}

bool Batch::empty() const {
    return !has_work() && players.empty() && settings.empty() && blocks.empty() && summaries.empty();
}

bool Batch::has_work() const {
    const auto is_about_members = [](const auto& setting) { return setting.first.find(':') != std::string::npos; };
    return recipe || !chunks.empty() || !clipboards.empty() || !headers.empty() || !layers.empty() ||
           std::ranges::any_of(settings, is_about_members);
}

}  // namespace fieldstone::store

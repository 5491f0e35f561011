#include "edit/latest_terrain.h"

#include <utility>

#include "terrain/formulas/formula_terrain.h"
#include "terrain/vegetation/stamp.h"
#include "voxel/shapes/joining.h"

namespace fieldstone::edit {
namespace {

bool names_joining_block(const recipe::RecipeSpec& spec) {
    return std::ranges::any_of(spec.paints, shapes::follows_neighbours, &recipe::PaintRule::block) ||
           std::ranges::any_of(spec.plants, shapes::follows_neighbours, &recipe::PlantRule::block) ||
           std::ranges::any_of(spec.trees, shapes::follows_neighbours, &recipe::TreeRule::trunk) ||
           std::ranges::any_of(spec.trees, shapes::follows_neighbours, &recipe::TreeRule::leaves);
}

bool scatters_joining_block(const Terrain& terrain) {
    const terrain::FormulaTerrain* const formulas = terrain.compiled()->formulas();
    return formulas != nullptr && std::ranges::any_of(formulas->trees, [](const auto& trees) {
               return trees.rule.stamp && trees.rule.stamp->has(shapes::follows_neighbours);
           });
}

}  // namespace

bool makes_joining_blocks(const Recipe& recipe, const std::function<Terrain()>& terrain) {
    const auto has_model = [](const recipe::TreeRule& rule) { return rule.model.has_value(); };
    return names_joining_block(recipe.spec()) ||
           (std::ranges::any_of(recipe.spec().trees, has_model) && scatters_joining_block(terrain()));
}

std::optional<Terrain> LatestTerrain::of(const store::Save& save, std::string_view simd) {
    const std::scoped_lock lock(mutex_);
    try {
        follow(save, simd);
        return terrain_ ? *terrain_ : terrain_.emplace(save.recipe(), simd);
    } catch (const Error&) {
        return std::nullopt;
    }
}

bool LatestTerrain::has_joining_blocks(const store::Save& save, std::string_view simd) {
    const std::scoped_lock lock(mutex_);
    try {
        follow(save, simd);
        return has_joining_blocks_;
    } catch (const Error&) {
        return false;
    }
}

void LatestTerrain::follow(const store::Save& save, std::string_view simd) {
    if (const std::uint64_t count = save.recipe_count(); std::exchange(recipe_count_, count) == count) {
        return;
    }
    terrain_.reset();
    has_joining_blocks_ = false;
    const Recipe recipe = save.recipe();
    has_joining_blocks_ = makes_joining_blocks(recipe, [&] { return terrain_.emplace(recipe, simd); });
}

}  // namespace fieldstone::edit

#pragma once

#include "mesh/far/far_lamp_light.h"
#include "terrain/compiled_recipe.h"
#include "terrain/far/recipe_lamps.h"

namespace fieldstone::world {

/// Gathers the lamps of a tile: those that were placed, those that its columns show, and those that a recipe paints
/// between the columns' middles. Each thread needs its own.
class FarLamps {
public:
    /// The compiled recipe must outlive this object.
    explicit FarLamps(const terrain::CompiledRecipe& compiled);

    /// Starts a tile with the lamps of the recipe. Call it before any edits are laid over the columns.
    void begin(const FarColumns& columns);

    /// Adds the placed lamps, and returns the light on the finished columns. It is valid until the next tile begins.
    [[nodiscard]] const mesh::FarLampLight& finish(const FarColumns& columns, std::vector<FarLamp> placed);

private:
    [[nodiscard]] terrain::RecipeLamps& recipe_lamps();
    void add_sampled(const FarColumns& columns);

    const terrain::FormulaTerrain* formulas_;
    bool may_generate_lamps_;
    std::unique_ptr<terrain::RecipeLamps> recipe_lamps_;  ///< made when it is first needed
    std::vector<FarLamp> generated_;
    mesh::FarLampLight light_;
};

}  // namespace fieldstone::world

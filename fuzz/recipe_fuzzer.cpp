#include "fieldstone/error.h"
#include "fieldstone/terrain.h"
#include "fuzzer.h"

void fieldstone::fuzz::feed(std::string_view input) {
    Recipe recipe = Recipe::parse(input);
    recipe.set_seed(recipe.seed() ^ 1);
    try {
        require(Recipe::parse(recipe.text_with_values()).seed() == recipe.seed(), "a rewritten text has the seed");
    } catch (const Error& error) {
        require(false, error.what());
    }
    require(Terrain(recipe).census({{0, 0, 0}, {3, 3, 3}}, 1).cells == 64, "every cell has a block");
}

#pragma once

#include "fieldstone/recipe.h"
#include "fieldstone/weather.h"

namespace fieldstone::recipe {

class Field;

/// The climate that `[sky]` gives: one kind of weather, or a table of shares. Its seed is 0. Throws `Error`.
[[nodiscard]] WeatherClimate read_climate(const Field& field);

/// A recipe's climate with its seed, without compiling it.
[[nodiscard]] WeatherClimate climate_of(const Recipe& recipe);

}  // namespace fieldstone::recipe

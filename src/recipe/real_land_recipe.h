#pragma once

#include <string>
#include <string_view>

#include "formats/elevation/elevation.h"

namespace fieldstone::recipe {

/// The text of a recipe for real land, from its description on. `file` is the first argument of `elevation`, escaped
/// for the inside of a TOML string.
[[nodiscard]] std::string real_land_recipe(const formats::Elevation& land, std::string_view file);

}  // namespace fieldstone::recipe

#pragma once

#include "terrain/toml_field.h"

namespace fieldstone::terrain {

/// An entry of `[params]`: `name = value`, or `name = { value = ..., ... }`. Throws `Error`.
[[nodiscard]] Parameter read_parameter(const Field& entry);

}  // namespace fieldstone::terrain

#pragma once

#include "fieldstone/block.h"

namespace fieldstone::shapes {

/// A property's value with top and bottom swapped.
[[nodiscard]] std::string_view flipped_value(std::string_view property, std::string_view value);

/// A block with top and bottom swapped, as far as its properties can say that. A plain cube stays as it is.
[[nodiscard]] Block upside_down(Block block);

}  // namespace fieldstone::shapes

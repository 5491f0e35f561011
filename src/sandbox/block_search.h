#pragma once

// What the block picker offers.

#include <string>
#include <vector>

#include "fieldstone/block.h"

namespace fieldstone::sandbox {

/// The materials whose names contain each word of a search, in any order and letter case, and the shapes that have a
/// usual material, such as the torch. If there are none, some of the words may start those of a shape's name, as in
/// "marble stairs". A block with exactly that name comes first, and then those whose own words start so. `#rrggbb`
/// finds that colour. Air is never found.
[[nodiscard]] std::vector<Block> find_blocks(std::string_view search);

/// The block's material as a cube and in each shape. Stone stands in for what cannot take a shape.
[[nodiscard]] std::vector<Block> shapes_for(Block block);

/// A block's name, without the properties if they are the defaults.
[[nodiscard]] std::string short_name(Block block);

}  // namespace fieldstone::sandbox

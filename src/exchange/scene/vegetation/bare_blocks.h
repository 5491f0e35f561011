#pragma once

#include "fieldstone/region.h"
#include "terrain/vegetation/tree.h"

namespace fieldstone::exchange {

/// A region without its recipe's trees and without any plants. The ground has holes for the buried parts of `trees`,
/// whose rules must be those of the region's terrain.
[[nodiscard]] Region without_vegetation(const Region& region, std::span<const terrain::Tree> trees);

}  // namespace fieldstone::exchange

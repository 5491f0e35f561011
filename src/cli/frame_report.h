#pragma once

// What the commands that time frames report alike.

#include <span>
#include <vector>

#include "fieldstone/renderer.h"

namespace fieldstone::cli {

/// The value that a share of some values lies below, interpolated between the two nearest.
[[nodiscard]] double quantile(std::vector<double> values, double share);

/// A line for each pass, to standard output.
void print_passes(std::span<const PassTime> passes);

/// Logs a warning if a lack of memory has cut the world's view.
void warn_of_cuts(const World& world);

}  // namespace fieldstone::cli

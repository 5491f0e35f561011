#pragma once

// What the commands that time frames report alike.

#include <span>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "fieldstone/renderer.h"

namespace fieldstone::cli {

/// The value that a share of some values lies below, interpolated between the two nearest.
[[nodiscard]] double quantile(std::vector<double> values, double share);

/// A line for each pass, to standard output.
void print_passes(std::span<const PassTime> passes);

/// The same as the field `pass_ms`.
void add_passes(std::span<const PassTime> passes, nlohmann::ordered_json& report);

/// Logs a warning if a lack of memory has cut the world's view.
void warn_of_cuts(const World& world);

}  // namespace fieldstone::cli

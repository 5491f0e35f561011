#pragma once

// An export's size and estimate in words for the player.

#include "exchange/estimator.h"
#include "sandbox/exporting/export_order.h"

namespace fieldstone::sandbox {

/// "About 120,000 triangles, 5.4 MB"
[[nodiscard]] std::string estimate_text(const exchange::ExportEstimate& estimate);

/// "About 100 × 84 × 31 mm", with the height last as in a slicer. If the object's size in `blocks` is unknown, it
/// gives only the scale.
[[nodiscard]] std::string print_size_text(const std::optional<glm::dvec3>& blocks, const ExportOptions& options);

/// "513 × 513 pixels, at most 530 kB". The order has a box and a map. Throws `Error` if those do not suit each other.
[[nodiscard]] std::string heightmap_text(const ExportOrder& order);

}  // namespace fieldstone::sandbox

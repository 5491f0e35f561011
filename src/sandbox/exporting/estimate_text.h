#pragma once

// An export's size and estimate in words for the player.

#include "exchange/estimator.h"
#include "sandbox/exporting/export_order.h"

namespace fieldstone::sandbox {

/// "About 120,000 triangles, 5.4 MB"
[[nodiscard]] std::string estimate_text(const exchange::ExportEstimate& estimate);

/// "About 100 × 84 × 31 mm", with the height last as in a slicer. `sides` are the object's, in blocks.
[[nodiscard]] std::string print_size_text(glm::dvec3 sides, const ExportOptions& options);

/// "513 × 513 pixels, at most 530 kB". The order has a box and a map. Throws `Error` if those do not suit each other.
[[nodiscard]] std::string heightmap_text(const ExportOrder& order);

}  // namespace fieldstone::sandbox

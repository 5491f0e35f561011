#pragma once

#include <utility>
#include <vector>

#include "formula/drainage/incision.h"
#include "formula/kernels/river_sheet.h"

namespace fieldstone::formula {

/// A stream, with its upper end counted from the corner of its cell.
struct PlacedStream {
    glm::ivec2 cell{};
    Stream stream;
};

/// The stream that leaves each node on land, with its course, its width and its valley, ordered as the nodes are.
[[nodiscard]] std::vector<PlacedStream> shape_streams(const NodeGrid& grid, const IncisedLand& land,
                                                      const DrainageSettings& settings);

}  // namespace fieldstone::formula

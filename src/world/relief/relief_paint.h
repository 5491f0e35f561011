#pragma once

#include <vector>

#include "terrain/height_sampler.h"

namespace fieldstone::world {

/// The paint of a vertex.
///
/// Paints that meet have different slots. A pixel takes the colour of the slot in which the vertices around it have the
/// most clearance, which draws a sharp border between them; the colours within one slot blend.
struct ReliefPaint {
    static constexpr int slots = 4;

    Block block = blocks::stone;
    int slot = 0;
    float clearance = 0;  ///< the distance to the nearest border, in strides
    Block leaves;         ///< of the forest, which is a tint wherever single trees are not drawn
    float forest = 0;     ///< the share of the ground that the forest hides

    friend bool operator==(const ReliefPaint&, const ReliefPaint&) = default;
};

/// The paints for the cells of a grid. No forest grows where there is `water`.
[[nodiscard]] std::vector<ReliefPaint> relief_paints(const terrain::Paints& columns, const terrain::Heights& water);

}  // namespace fieldstone::world

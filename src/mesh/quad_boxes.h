#pragma once

#include <span>

#include "mesh/quad.h"

namespace fieldstone::mesh {

/// The box of one quad, which counts as a cluster's box does. Each word has a byte for x, y and z, from the lowest up.
struct QuadBox {
    std::uint32_t low_and_face;       ///< the index of the one `Face` that it shows, or a greater number
    std::uint32_t high_and_is_slope;  ///< 1 for a sloped top, and otherwise 0
};

/// Writes a box for each of some quads of one group.
void find_quad_boxes(std::span<const Quad> quads, int level, int group, std::span<QuadBox> boxes);

}  // namespace fieldstone::mesh

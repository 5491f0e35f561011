#pragma once

#include "mesh/corner_light.h"

namespace fieldstone::mesh {

/// Which of the 27 cells around one are dense, laid out so that the occlusion of any face in it is one look-up.
class DenseAround {
public:
    DenseAround(const PaddedMask& dense, LocalPos cell) {
        for (int y = 0; y < 3; ++y) {
            for (int z = 0; z < 3; ++z) {
                const auto bit = [&](int x) { return dense.row(cell.y, cell.z, {x - 1, y - 1, z - 1}) >> cell.x & 1U; };
                const std::uint32_t along_x = bit(0) | bit(1) << 1 | bit(2) << 2;
                layers_[0] |= (bit(0) | bit(1) << 9 | bit(2) << 18) << (3 * y + z);
                layers_[1] |= along_x << (9 * y + 3 * z);
                layers_[2] |= along_x << (9 * z + 3 * y);
            }
        }
    }

    /// For a face that lies in a side of the cell, at a `depth` of 1, or within the cell, at 0.
    [[nodiscard]] Occlusion occlusion(Face side, int depth) const {
        const std::uint32_t layer = layers_[axis_of(side)] >> 9 * (is_positive(side) ? 1 + depth : 1 - depth);
        return occlusion_around(layer);
    }

private:
    /// For each axis, three layers along it of nine bits each, in the order of `ring` with the middle cell among them.
    std::array<std::uint32_t, 3> layers_{};
};

}  // namespace fieldstone::mesh

#include "terrain/formulas/depths.h"

#include <algorithm>

#include "base/wide_vectors.h"
#include "voxel/cell_masks.h"

namespace fieldstone::terrain {

void Depths::count(const ChunkMask& solid, const ChunkMask& solid_above) {
    with_wide_vectors([&] {
        std::array<RowMask, chunk_area + deepest_depth * chunk_size> stack;
        std::copy_n(solid_above.begin(), deepest_depth * chunk_size, std::ranges::copy(solid, stack.begin()).out);
        for (int k = 0; k < deepest_depth; ++k) {
            const ChunkMask& nearer = k == 0 ? all_cells : covered_[k - 1];
            for (int row = 0; row < chunk_area; ++row) {
                covered_[k][row] = nearer[row] & stack[row + (k + 1) * chunk_size];
            }
        }
    });
}

ChunkMask Depths::between(int least, int most, const ChunkMask& cells) const {
    const ChunkMask deep_enough = least == 0 ? cells : in_both(cells, covered_[least - 1]);
    return most == deepest_depth ? deep_enough : without(deep_enough, covered_[most]);
}

formula::CellValues Depths::layer(int y, const LayerMask& cells) {
    // Most cells of a layer lie deep or are not asked about, so start from the deepest and correct the rest.
    for (int z = 0; z < chunk_size; ++z) {
        if (shallow_.rows[z] != 0) {
            std::fill_n(&values_[z * chunk_size], chunk_size, deepest_depth);
        }
    }
    const LayerMask deepest = LayerMask::of(covered_.back(), y);
    shallow_ = cells & ~deepest;
    int least = deepest_depth;
    int most = (cells & deepest).any() ? deepest_depth : 0;
    LayerMask at_least = cells;
    const int depths = shallow_.any() ? deepest_depth : 0;
    for (int depth = 0; depth < depths; ++depth) {
        const LayerMask deeper = LayerMask::of(covered_[depth], y);
        if (const LayerMask exactly = at_least & ~deeper; exactly.any()) {
            exactly.for_each([&](int cell) { values_[cell] = depth; });
            least = std::min(least, depth);
            most = std::max(most, depth);
        }
        at_least = at_least & deeper;
    }
    return {{values_.data(), chunk_size}, formula::Interval::between(least, most)};
}

}  // namespace fieldstone::terrain

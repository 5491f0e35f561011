#pragma once

// Sets of the cells and of the boxes of 32 layers. kernels.h says what tiles, slabs and boxes are.

#include <array>
#include <bit>
#include <cstdint>
#include <span>

#include "formula/kernels/kernels.h"

namespace fieldstone::formula {

/// One bit for each cell of 32 layers, in a word for each row of each layer.
using VolumeMask = std::array<std::uint32_t, layer_cells>;

/// Some consecutive layers.
struct Layers {
    int first = 0;
    int count = 0;
};

/// One bit for each box, in a word for each slab.
struct BoxSet {
    std::array<std::uint32_t, slab_count> slabs{};

    /// The boxes that have any of some cells.
    [[nodiscard]] static BoxSet meeting(const VolumeMask& cells);

    /// Makes `cells` all the cells of the boxes.
    void fill(VolumeMask& cells) const;

    /// One bit for each tile that has a box in the set.
    [[nodiscard]] std::uint32_t tiles() const {
        std::uint32_t any = 0;
        for (const std::uint32_t slab : slabs) {
            any |= slab;
        }
        return any;
    }

    friend BoxSet operator&(BoxSet a, const BoxSet& b) {
        for (int slab = 0; slab < slab_count; ++slab) {
            a.slabs[slab] &= b.slabs[slab];
        }
        return a;
    }

    friend BoxSet operator~(BoxSet a) {
        for (std::uint32_t& slab : a.slabs) {
            slab = ~slab;
        }
        return a;
    }

    friend BoxSet operator|(const BoxSet& a, const BoxSet& b) { return ~(~a & ~b); }
};

/// The layers of each tile in which a number or a condition is needed.
class NeededLayers {
public:
    NeededLayers(int index, const BoxSet& boxes);

    /// The index of that number or condition.
    [[nodiscard]] int index() const { return index_; }

    [[nodiscard]] bool has(int tile) const { return slabs_[tile] != 0; }

    /// The layers from a tile's lowest box to its highest. It must have one.
    [[nodiscard]] Layers layers_of(int tile) const {
        const int first = std::countr_zero(slabs_[tile]);
        return {first * slab_layers, (static_cast<int>(std::bit_width(slabs_[tile])) - first) * slab_layers};
    }

private:
    std::array<std::uint32_t, row_width> slabs_{};  ///< for each tile, one bit for each slab
    int index_;
};

/// Puts in `cells` some of a tile's cells, which are given as a word for each layer from `first` up.
void set_tile_cells(int tile, int first, std::span<const std::uint32_t> layers, VolumeMask& cells);

}  // namespace fieldstone::formula

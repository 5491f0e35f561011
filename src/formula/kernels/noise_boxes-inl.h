// Separable 3D noise in the boxes of 32 layers. The planes of its lattice are filled once for a whole grid, and give
// both the bounds of every box and the values in the boxes that the bounds leave in doubt.

#if defined(FIELDSTONE_NOISE_BOXES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FIELDSTONE_NOISE_BOXES_INL_H
#undef FIELDSTONE_NOISE_BOXES_INL_H
#else
#define FIELDSTONE_NOISE_BOXES_INL_H
#endif

#include "formula/kernels/box_bounds-inl.h"
#include "formula/kernels/fractal_bounds-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fieldstone::formula::HWY_NAMESPACE {

HWY_NOINLINE inline void measure_tiles(TiledPlane& tiled) {
    const NoisePlane& plane = tiled.plane;
    tile_ranges([&](int cell) HWY_ATTR { return plane.value[cell] - plane.slope[cell]; }, tiled.low[0].data(),
                tiled.high[0].data());
    tile_ranges([&](int cell) HWY_ATTR { return plane.value[cell]; }, tiled.low[1].data(), tiled.high[1].data());
    tile_ranges([&](int cell) HWY_ATTR { return plane.value[cell] + plane.slope[cell]; }, tiled.low[2].data(),
                tiled.high[2].data());
}

/// Places the layers between an octave's planes, and fills those planes. Returns false if they are too many to keep.
inline bool prepare_octave(const Octave& octave, const NoiseColumns& columns, const double* ys, OctaveVolume& volume) {
    std::array<std::uint32_t, row_width> cells;
    for (int i = 0; i < row_width; i += float_lanes) {
        const Split at = octave.locate(along_y, ys + i);
        const Weights weights = weights_at(at.fraction);
        hn::StoreU(at.cell, u32, &cells[i]);
        hn::StoreU(weights.near, f32, &volume.below_value[i]);
        hn::StoreU(weights.far, f32, &volume.above_value[i]);
        hn::StoreU(weights.near_slope, f32, &volume.below_slope[i]);
        hn::StoreU(weights.far_slope, f32, &volume.above_slope[i]);
    }
    std::int32_t lowest = 0;
    std::int32_t highest = 0;
    for (const std::uint32_t cell : cells) {  // the cells wrap around, so they count from the first
        const auto above_first = static_cast<std::int32_t>(cell - cells[0]);
        lowest = above_first < lowest ? above_first : lowest;
        highest = above_first > highest ? above_first : highest;
    }
    const std::int64_t planes = std::int64_t{highest} - lowest + 2;
    if (planes > OctaveVolume::most_planes) {
        return false;
    }
    // Using half of the places where that is enough keeps them in the processor's cache.
    const std::uint32_t place_bits = OctaveVolume::most_planes / (planes <= OctaveVolume::most_planes / 2 ? 2 : 1) - 1;
    for (int layer = 0; layer < row_width; ++layer) {
        volume.below[layer] = cells[layer] & place_bits;
        volume.above[layer] = (cells[layer] + 1) & place_bits;
    }
    for (int step = lowest; step <= highest + 1; ++step) {
        const std::uint32_t cell = cells[0] + static_cast<std::uint32_t>(step);
        if (TiledPlane& tiled = volume.planes[cell & place_bits]; tiled.plane.cell != cell) {
            tiled.plane.cell = cell;
            fill_plane(tiled.plane, octave.hash(along_y, words(cell)), octave, columns);
            measure_tiles(tiled);
        }
    }
    return true;
}

constexpr int vectors_in_row = row_width / float_lanes;

HWY_INLINE Weights weights_of(const OctaveVolume& volume, int layer) {
    return {floats(volume.below_value[layer]), floats(volume.above_value[layer]), floats(volume.below_slope[layer]),
            floats(volume.above_slope[layer])};
}

/// A value for each box.
using BoxFloats = std::array<float, slab_count * row_width>;

/// Adds an octave's bounds, which are the weighted mean of ranges that fractal_bounds-inl.h describes.
inline void add_octave_bounds(const OctaveVolume& volume, float scale, BoxFloats& lows, BoxFloats& highs) {
    for (int slab = 0; slab < slab_count; ++slab) {
        std::array<Floats, vectors_in_row> low;
        std::array<Floats, vectors_in_row> high;
        low.fill(floats(std::numeric_limits<float>::max()));
        high.fill(floats(std::numeric_limits<float>::lowest()));
        for (int layer = slab * slab_layers; layer < (slab + 1) * slab_layers; ++layer) {
            const Weights weights = weights_of(volume, layer);
            const Floats near = weights.near - weights.near_slope;
            const Floats far = weights.far + weights.far_slope;
            const TiledPlane& below = volume.planes[volume.below[layer]];
            const TiledPlane& above = volume.planes[volume.above[layer]];
            for (int part = 0; part < vectors_in_row; ++part) {
                const auto mean = [&](const auto& lower, const auto& upper) HWY_ATTR {
                    const auto load = [&](const auto& tiles)
                                          HWY_ATTR { return hn::Load(f32, &tiles[part * float_lanes]); };
                    return (load(lower[1]) * near + load(lower[2]) * weights.near_slope) +
                           (load(upper[1]) * far - load(upper[0]) * weights.far_slope);
                };
                low[part] = hn::Min(low[part], mean(below.low, above.low));
                high[part] = hn::Max(high[part], mean(below.high, above.high));
            }
        }
        for (int part = 0; part < vectors_in_row; ++part) {
            const int box = slab * row_width + part * float_lanes;
            hn::Store(hn::Load(f32, &lows[box]) + low[part] * floats(scale), f32, &lows[box]);
            hn::Store(hn::Load(f32, &highs[box]) + high[part] * floats(scale), f32, &highs[box]);
        }
    }
}

inline bool noise_box_bounds(Noise noise, const NoiseColumns& columns, const double* ys, OctaveVolume* octaves,
                             Interval limit, BoxBounds& out) {
    alignas(64) BoxFloats lows{};
    alignas(64) BoxFloats highs{};
    float unbounded = 0;  // the amplitudes of the octaves that are too fine to have their planes kept
    for (int index = 0; index < noise.octaves; ++index) {
        const float amplitude = 1.0f / static_cast<float>(1 << index);
        if (unbounded == 0 && prepare_octave(Octave(noise, index), columns, ys, octaves[index])) {
            add_octave_bounds(octaves[index], scale3 * amplitude, lows, highs);
        } else {
            unbounded += amplitude;
        }
    }
    const Floats slack = floats(unbounded + noise_rounding);
    for (int box = 0; box < slab_count * row_width; box += float_lanes) {
        store_widened(hn::Max(hn::Load(f32, &lows[box]) - slack, floats(static_cast<float>(limit.low))), &out.low[box]);
        store_widened(hn::Min(hn::Load(f32, &highs[box]) + slack, floats(static_cast<float>(limit.high))),
                      &out.high[box]);
    }
    return unbounded == 0;
}

/// The cells of a tile from its `first` on, out of a whole layer.
HWY_INLINE Floats load_from_tile(const std::array<float, layer_cells>& layer, int tile, int first) {
    constexpr int tiles_across = row_width / tile_width;
    const int row = tile / tiles_across * tile_rows + first / tile_width;
    const float* const cells = &layer[row * row_width + tile % tiles_across * tile_width + first % tile_width];
#if HWY_MAX_BYTES > 32 && HWY_ARCH_X86
    static_assert(float_lanes == 2 * tile_width);
    return hn::Combine(f32, hn::Load(half_f32, cells + row_width), hn::Load(half_f32, cells));
#else
    static_assert(float_lanes <= tile_width);
    return hn::Load(f32, cells);
#endif
}

using TileRamps = std::array<Ramp, vectors_in_row>;

HWY_INLINE TileRamps tile_of(const NoisePlane& plane, int tile) {
    TileRamps ramps;
    for (int part = 0; part < vectors_in_row; ++part) {
        ramps[part] = {load_from_tile(plane.value, tile, part * float_lanes),
                       load_from_tile(plane.slope, tile, part * float_lanes)};
    }
    return ramps;
}

inline void noise_in_tile(Noise noise, const OctaveVolume* octaves, int tile, int first, double* out, int rows) {
    alignas(64) PartialSums sums;
    for (int index = 0; index < noise.octaves; ++index) {
        const OctaveVolume& volume = octaves[index];
        const OctaveAdder adder(Op::fbm, noise, Octave(noise, index), sums, out);
        for (int row = 0; row < rows;) {
            const std::uint32_t place = volume.below[first + row];
            const TileRamps below = tile_of(volume.planes[place].plane, tile);
            const TileRamps above = tile_of(volume.planes[volume.above[first + row]].plane, tile);
            do {
                const Weights weights = weights_of(volume, first + row);
                for (int part = 0; part < vectors_in_row; ++part) {
                    adder.add(row * row_width + part * float_lanes, blend(weights, below[part], above[part]));
                }
                ++row;
            } while (row < rows && volume.below[first + row] == place);
        }
    }
}

}  // namespace fieldstone::formula::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

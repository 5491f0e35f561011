// Erosion as a filter of one point, after the ideas of Clay John, Fewes and Rune Skovbo Johansen.
//
// Each octave lays stripes that run down the slope, blended over the nearby cells of a jittered grid. The sides of its
// gullies then steer the next octave, so that fine gullies branch from coarse ones. On the ridges and floors of an
// octave the finer ones fade out, which keeps those lines sharp and unbroken.

#if defined(FIELDSTONE_GULLIES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FIELDSTONE_GULLIES_INL_H
#undef FIELDSTONE_GULLIES_INL_H
#else
#define FIELDSTONE_GULLIES_INL_H
#endif

#include "formula/kernels/cells-inl.h"
#include "formula/kernels/kernels.h"

HWY_BEFORE_NAMESPACE();
namespace fieldstone::formula::HWY_NAMESPACE {

struct Direction {
    Floats x;
    Floats z;
};

/// A point of a wave: the cosine and the sine of its phase.
struct Wave {
    Floats cosine;
    Floats sine;
};

/// Keeps a value from `-limit` to `limit`. NaN becomes `-limit`, whatever the processor.
HWY_INLINE Floats within(Floats value, float limit) {
    const Floats above = hn::IfThenElse(value > floats(-limit), value, floats(-limit));
    return hn::Min(above, floats(limit));
}

HWY_INLINE Floats length_of(Floats a, Floats b) {
    return hn::Sqrt(a * a + b * b);
}

/// The offset along one axis to a cell's pivot, which lies in the middle half of the cell.
template <int FirstBit>
HWY_INLINE Floats offset_to_pivot(const NearbyCell& cell, Words hash) {
    const Words place = (hn::ShiftRight<FirstBit>(hash) & words(1023)) + words(512);
    return cell.start + hn::ConvertTo(f32, hn::BitCast(i32, place)) * floats(0x1p-11f);
}

/// The blend of the stripes through the nearby pivots, which repeat once for each cell in the direction `across`.
HWY_INLINE Wave stripes(const Octave& octave, const double* xs, const double* zs, const Direction& across) {
    constexpr float radius = 1.25f;  // no pivot from beyond the neighbouring cells is nearer
    const auto x_cells = cells_around(octave, along_x, xs);
    Wave sum{floats(0), floats(0)};
    Floats weights = floats(0);
    for (const NearbyCell& z : cells_around(octave, along_z, zs)) {
        for (const NearbyCell& x : x_cells) {
            const Words hash = point_hash(x.hash, z.hash);
            const Floats to_x = offset_to_pivot<22>(x, hash);
            const Floats to_z = offset_to_pivot<12>(z, hash);
            const Floats inside = hn::Max(floats(radius * radius) - (to_x * to_x + to_z * to_z), floats(0));
            const Floats weight = inside * inside;
            const Floats turns = to_x * across.x + to_z * across.z;
            sum.cosine = sum.cosine + weight * rough_sine(turns + floats(0.25f));
            sum.sine = sum.sine + weight * rough_sine(turns);
            weights = weights + weight;
        }
    }
    // Stripes that are out of step cancel. The wave gets its full height back, except where it has almost none.
    const Floats scale = floats(1) / hn::Max(length_of(sum.cosine, sum.sine), weights * floats(0.4f));
    return {sum.cosine * scale, sum.sine * scale};
}

/// Turns a cosine into a wave with straight sides, for sharp ridges and floors.
HWY_INLINE Floats sharpened(Floats cosine) {
    const Floats from_tip = hn::Sqrt(hn::Max(floats(1) - hn::Abs(cosine), floats(0)));
    return hn::CopySignToAbs(floats(1) - from_tip, cosine);
}

/// The land at some points as the octaves are added to it.
struct Gullied {
    Direction slope;     ///< uphill
    Floats side_slope;   ///< how much the next octave's gullies add to the slope
    Floats change;       ///< of the height, in widths of the first octave's gullies
    Floats shape;        ///< from -1 on a gully's floor to 1 on a ridge
    Floats openness;     ///< 0 where finer gullies would break a ridge or a floor, and 1 on open slopes
    Floats depth_share;  ///< the weighted sum of the octaves' shapes

    HWY_INLINE void add(const Octave& octave, const double* xs, const double* zs) {
        const float width = 1.0f / static_cast<float>(1 << octave.index());
        const Floats inverse = floats(1) / hn::Max(length_of(slope.x, slope.z), floats(1e-6f));
        const Direction across{slope.z * inverse, floats(0) - slope.x * inverse};
        const Wave wave = stripes(octave, xs, zs, across);

        shape = shape + (sharpened(wave.cosine) - shape) * openness;
        change = change + shape * side_slope * floats(width / 4);
        depth_share = depth_share + shape * floats(width / 2);

        const Floats side = within(wave.sine * floats(4), 1) * side_slope * openness;
        slope = {slope.x + across.x * side, slope.z + across.z * side};
        side_slope = side_slope * floats(0.85f);
        const Floats eased = openness * (floats(2) - openness);
        openness = eased * hn::Min(hn::Abs(wave.sine) * floats(1.6f), floats(1));
    }
};

inline void gullies(Noise noise, const Operands& operands, double* out, int rows) {
    constexpr float steepest = 1000;
    constexpr float steepest_side = 0.9f;  // gullies in cliffs are no deeper than those in this slope
    const auto [xs, zs, bundle] = operands;
    for (int row = 0; row < rows; ++row) {
        for (int i = 0; i < row_width; i += float_lanes) {
            const int cell = row * row_width + i;
            const double* const given = bundle.data + cell;
            const Direction slope{within(load_narrowed(given), steepest),
                                  within(load_narrowed(given + layer_cells), steepest)};
            const Floats strength =
                hn::Max(within(load_narrowed(given + 2 * layer_cells), strongest_erosion), floats(0));
            const Floats steepness = length_of(slope.x, slope.z);
            const Floats side_slope = strength * hn::Min(steepness, floats(steepest_side));

            Gullied land{slope, side_slope, floats(0), floats(0), floats(1), floats(0)};
            for (int octave = 0; octave < noise.octaves; ++octave) {
                land.add(Octave(noise, octave), xs.row(row) + i, zs.row(row) + i);
            }
            const Floats presence = hn::Min(side_slope * floats(8), floats(1));
            const Floats wear = (floats(0.5f) - land.depth_share * floats(0.5f)) * presence;
            store_widened(land.change, out + gully_part::change * layer_cells + cell);
            store_widened(wear, out + gully_part::wear * layer_cells + cell);
            store_widened(length_of(land.slope.x, land.slope.z), out + gully_part::steepness * layer_cells + cell);
        }
    }
}

}  // namespace fieldstone::formula::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

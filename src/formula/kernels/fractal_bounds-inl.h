// Bounds on separable 3D noise from the planes of its lattice.
//
// At a fraction t of the way from one plane to the next, an octave is a weighted mean of four arrays: the lower plane's
// `value` and `value + slope`, and the upper plane's `value - slope` and `value`. So it lies within the same mean of
// their ranges, which are found once for all the layers between the two.

#if defined(FIELDSTONE_FRACTAL_BOUNDS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FIELDSTONE_FRACTAL_BOUNDS_INL_H
#undef FIELDSTONE_FRACTAL_BOUNDS_INL_H
#else
#define FIELDSTONE_FRACTAL_BOUNDS_INL_H
#endif

#include <limits>

#include "formula/kernels/fractal-inl.h"
#include "formula/kernels/math-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fieldstone::formula::HWY_NAMESPACE {

/// The range of `value + rise * slope` over a plane.
inline Interval range_of(const NoisePlane& plane, float rise, int rows) {
    Floats low = floats(std::numeric_limits<float>::max());
    Floats high = hn::Neg(low);
    for (int cell = 0; cell < rows * row_width; cell += float_lanes) {
        const Ramp ramp = ramp_at(plane, cell);
        const Floats value = ramp.value + ramp.slope * floats(rise);
        low = hn::Min(low, value);
        high = hn::Max(high, value);
    }
    return Interval::between(hn::GetLane(hn::MinOfLanes(f32, low)), hn::GetLane(hn::MaxOfLanes(f32, high)));
}

inline const std::array<Interval, 3>& ranges_of(NoisePlane& plane, int rows) {
    if (!plane.ranges) {
        plane.ranges = {range_of(plane, -1, rows), range_of(plane, 0, rows), range_of(plane, 1, rows)};
    }
    return *plane.ranges;
}

/// Where a height is on an octave's lattice.
struct Height {
    std::uint32_t cell = 0;
    double fraction = 0;
    double upper_weight = 0;
};

inline Height height_in(const Octave& octave, double y) {
    std::array<double, float_lanes> ys;
    ys.fill(y);
    const Split at = octave.locate(along_y, ys.data());
    return {hn::GetLane(at.cell), hn::GetLane(at.fraction), hn::GetLane(weights_at(at.fraction).far)};
}

/// The mean is linear in the fraction and in the weight, and both only rise, so its extremes are at their ends.
inline Interval mean_between(const std::array<Interval, 3>& lower, const std::array<Interval, 3>& upper, Height first,
                             Height last) {
    const auto mix = [](Interval a, Interval b, double t) {
        return Interval::between(a.low + t * (b.low - a.low), a.high + t * (b.high - a.high));
    };
    Interval all = Interval::between(infinity, -infinity);
    for (const double t : {first.fraction, last.fraction}) {
        for (const double weight : {first.upper_weight, last.upper_weight}) {
            const Interval mean = mix(mix(lower[1], lower[2], t), mix(upper[0], upper[1], t), weight);
            all = Interval::between(std::min(all.low, mean.low), std::max(all.high, mean.high));
        }
    }
    return all;
}

/// Bounds on noise are wider by this, which is many times what the floats lose.
constexpr float noise_rounding = 1e-4f;

inline Interval separable_bounds3(Noise noise, const NoiseColumns& columns, Interval y, OctaveCache* caches) {
    Interval sum = Interval::between(-noise_rounding, noise_rounding);
    for (int index = 0; index < noise.octaves; ++index) {
        const Octave octave(noise, index);
        const double amplitude = 1.0 / (1 << index);
        const Height first = height_in(octave, y.low);
        const Height last = y.high == y.low ? first : height_in(octave, y.high);
        Interval range = Interval::between(-1, 1);
        if (first.cell == last.cell && y.high - y.low < amplitude) {  // the cells wrap around
            const auto& lower = ranges_of(plane_at(first.cell, octave, columns, caches[index]), columns.rows);
            const auto& upper = ranges_of(plane_at(first.cell + 1, octave, columns, caches[index]), columns.rows);
            const Interval mean = mean_between(lower, upper, first, last);
            range = Interval::between(mean.low * scale3, mean.high * scale3);
        }
        sum = Interval::between(sum.low + amplitude * range.low, sum.high + amplitude * range.high);
    }
    return sum;
}

}  // namespace fieldstone::formula::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

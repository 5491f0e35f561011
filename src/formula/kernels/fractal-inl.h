// The kernels for sums of Perlin octaves whose arguments separate by axis.

#if defined(FIELDSTONE_FRACTAL_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FIELDSTONE_FRACTAL_INL_H
#undef FIELDSTONE_FRACTAL_INL_H
#else
#define FIELDSTONE_FRACTAL_INL_H
#endif

#include "formula/kernels/perlin-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fieldstone::formula::HWY_NAMESPACE {

using PartialSums = std::array<float, layer_cells>;

/// Adds one octave to the running sums of a layer; the last octave writes the result instead.
class OctaveAdder {
public:
    OctaveAdder(Op op, Noise noise, const Octave& octave, PartialSums& sums, double* out)
        : sums_(sums.data()),
          out_(out),
          scale_(noise.dimensions == 2 ? scale2 : scale3),
          amplitude_(1.0f / static_cast<float>(1 << octave.index())),
          is_ridged_(op == Op::ridged),
          is_first_(octave.index() == 0),
          is_last_(octave.index() + 1 == noise.octaves) {}

    HWY_INLINE void add(int cell, Floats unscaled) const {
        Floats value = unscaled * floats(scale_ * amplitude_);
        if (is_ridged_) {
            const Floats ridge = floats(1) - hn::Abs(unscaled * floats(scale_));
            value = ridge * ridge * floats(0.5f * amplitude_);
        }
        if (!is_first_) {
            value = value + hn::LoadU(f32, sums_ + cell);
        }
        if (is_last_) {
            store_widened(value, out_ + cell);
        } else {
            hn::StoreU(value, f32, sums_ + cell);
        }
    }

private:
    float* sums_;
    double* out_;
    float scale_;
    float amplitude_;
    bool is_ridged_;
    bool is_first_;
    bool is_last_;
};

/// The spans of some rows along the axis that they follow, stored so that one row's can be broadcast.
class RowSpans {
public:
    RowSpans(const Octave& octave, Axis axis, const double* coordinates, int rows) : rows_(rows) {
        int i = 0;
        do {
            const Span span = span_of(octave, axis, coordinates + i);
            hn::StoreU(span.near_hash, u32, &near_hash_[i]);
            hn::StoreU(span.far_hash, u32, &far_hash_[i]);
            hn::StoreU(span.weights.near, f32, &near_[i]);
            hn::StoreU(span.weights.far, f32, &far_[i]);
            hn::StoreU(span.weights.near_slope, f32, &near_slope_[i]);
            hn::StoreU(span.weights.far_slope, f32, &far_slope_[i]);
        } while ((i += float_lanes) < rows);
    }

    /// Calls `store(row, blended)` for each row, where `noise_at(hash)` is the noise on the lattice line or plane with
    /// a hash. That is computed once for all the rows next to it.
    template <typename NoiseAt, typename Store>
    HWY_INLINE void blend_rows(NoiseAt noise_at, Store store) const {
        auto near = noise_at(words(near_hash_[0]));
        auto far = noise_at(words(far_hash_[0]));
        for (int row = 0; row < rows_; ++row) {
            if (row > 0 && near_hash_[row] != near_hash_[row - 1]) {
                near = near_hash_[row] == far_hash_[row - 1] ? far : noise_at(words(near_hash_[row]));
                far = noise_at(words(far_hash_[row]));
            }
            const Weights w{floats(near_[row]), floats(far_[row]), floats(near_slope_[row]), floats(far_slope_[row])};
            store(row, blend(w, near, far));
        }
    }

private:
    int rows_;
    std::array<std::uint32_t, row_width> near_hash_;
    std::array<std::uint32_t, row_width> far_hash_;
    std::array<float, row_width> near_;
    std::array<float, row_width> far_;
    std::array<float, row_width> near_slope_;
    std::array<float, row_width> far_slope_;
};

inline void separable_noise2(Op op, Noise noise, const double* xs, const double* zs, double* out, int rows) {
    alignas(64) PartialSums sums;
    for (int index = 0; index < noise.octaves; ++index) {
        const Octave octave(noise, index);
        const OctaveAdder adder(op, noise, octave, sums, out);
        const RowSpans z(octave, along_z, zs, rows);
        for (int i = 0; i < row_width; i += float_lanes) {
            const Span x = span_of(octave, along_x, xs + i);
            z.blend_rows([&](Words z_hash) HWY_ATTR { return line2(x, z_hash); },
                         [&](int row, Floats value) HWY_ATTR { adder.add(row * row_width + i, value); });
        }
    }
}

inline void noise_at_heights(Op op, Noise noise, const double* xs, const double* ys, const double* zs, double* out,
                             int rows) {
    alignas(64) PartialSums sums;
    for (int index = 0; index < noise.octaves; ++index) {
        const Octave octave(noise, index);
        const OctaveAdder adder(op, noise, octave, sums, out);
        const RowSpans y(octave, along_y, ys, rows);
        for (int i = 0; i < row_width; i += float_lanes) {
            const Span x = span_of(octave, along_x, xs + i);
            const Span z = span_of(octave, along_z, zs + i);
            y.blend_rows([&](Words y_hash) HWY_ATTR { return plane3(x, y_hash, z); },
                         [&](int row, Floats value) HWY_ATTR { adder.add(row * row_width + i, value); });
        }
    }
}

HWY_NOINLINE inline void fill_plane(NoisePlane& plane, Words y_hash, const Octave& octave,
                                    const NoiseColumns& columns) {
    const auto store = [&](int cell, const Ramp& ramp) HWY_ATTR {
        hn::Store(ramp.value, f32, &plane.value[cell]);
        hn::Store(ramp.slope, f32, &plane.slope[cell]);
    };
    if (!columns.is_grid) {
        for (int cell = 0; cell < columns.rows * row_width; cell += float_lanes) {
            const int row = cell / row_width;
            const Span x = span_of(octave, along_x, columns.xs.row(row) + cell % row_width);
            store(cell, plane3(x, y_hash, span_of(octave, along_z, columns.zs.row(row) + cell % row_width)));
        }
        return;
    }
    const RowSpans z(octave, along_z, columns.zs.data, columns.rows);
    for (int i = 0; i < row_width; i += float_lanes) {
        const Span x = span_of(octave, along_x, columns.xs.data + i);
        z.blend_rows([&](Words z_hash) HWY_ATTR { return line3(x, y_hash ^ z_hash); },
                     [&](int row, const Ramp& ramp) HWY_ATTR { store(row * row_width + i, ramp); });
    }
}

/// The plane at lattice height `cell`, from the cache if it is there. Neighbouring planes take alternate slots, so
/// that one of the two survives a step up or down.
HWY_INLINE NoisePlane& plane_at(std::uint32_t cell, const Octave& octave, const NoiseColumns& columns,
                                OctaveCache& cache) {
    NoisePlane& plane = cache[cell % 2];
    if (plane.cell != cell) {
        plane.cell = cell;
        plane.ranges.reset();
        fill_plane(plane, octave.hash(along_y, words(cell)), octave, columns);
    }
    return plane;
}

HWY_INLINE Ramp ramp_at(const NoisePlane& plane, int cell) {
    return {hn::Load(f32, plane.value.data() + cell), hn::Load(f32, plane.slope.data() + cell)};
}

inline void separable_noise3(Op op, Noise noise, const NoiseColumns& columns, double y, OctaveCache* caches,
                             double* out) {
    const int cells = columns.rows * row_width;
    alignas(64) PartialSums sums;
    std::array<double, float_lanes> ys;
    ys.fill(y);
    for (int index = 0; index < noise.octaves; ++index) {
        const Octave octave(noise, index);
        const OctaveAdder adder(op, noise, octave, sums, out);
        const Split height = octave.locate(along_y, ys.data());
        const Weights weights = weights_at(height.fraction);
        const NoisePlane& below = plane_at(hn::GetLane(height.cell), octave, columns, caches[index]);
        const NoisePlane& above = plane_at(hn::GetLane(height.cell) + 1, octave, columns, caches[index]);
        for (int cell = 0; cell < cells; cell += float_lanes) {
            adder.add(cell, blend(weights, ramp_at(below, cell), ramp_at(above, cell)));
        }
    }
}

}  // namespace fieldstone::formula::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

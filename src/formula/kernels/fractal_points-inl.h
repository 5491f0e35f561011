// The kernels for sums of Perlin octaves at arbitrary points.
//
// They go across the rows, since each lane's next point is then the nearest. It is mostly in the same cell of the
// lattice, whose gradients need not be hashed again.

#if defined(FIELDSTONE_FRACTAL_POINTS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FIELDSTONE_FRACTAL_POINTS_INL_H
#undef FIELDSTONE_FRACTAL_POINTS_INL_H
#else
#define FIELDSTONE_FRACTAL_POINTS_INL_H
#endif

#include "formula/kernels/fractal-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fieldstone::formula::HWY_NAMESPACE {

/// One vector of coordinates from each row, placed along one axis of an octave's lattice. Doing this for all rows
/// before any blending makes short loops, whose turns the processor can overlap.
class Strip {
public:
    HWY_INLINE Strip(const Octave& octave, Axis axis, Rows coordinates, int first_lane, int rows)
        : octave_(octave), axis_(axis) {
        // The first octave's scale of 1 and offset of -0 change nothing, so the compiler drops them.
        for (int row = 0; row < rows; ++row) {
            const double* const lanes = coordinates.row(row) + first_lane;
            places_[row] = octave.index() == 0 ? split(lanes, 1, -0.0) : octave.locate(axis, lanes);
        }
        for (int row = 0; row < rows; ++row) {
            fades_[row] = fade(places_[row].fraction);
        }
    }

    /// This is zero in the lanes whose cell is that of the row before.
    [[nodiscard]] HWY_INLINE Words change_at(int row) const { return places_[row].cell ^ places_[row - 1].cell; }

    [[nodiscard]] HWY_INLINE Words near_hash(int row) const { return octave_.hash(axis_, places_[row].cell); }
    [[nodiscard]] HWY_INLINE Words far_hash(int row) const { return octave_.hash(axis_, places_[row].cell + words(1)); }
    [[nodiscard]] HWY_INLINE Weights weights(int row) const { return weights_at(places_[row].fraction, fades_[row]); }

private:
    std::array<Split, row_width> places_;
    std::array<Floats, row_width> fades_;
    Octave octave_;
    Axis axis_;
};

/// One bit for each row in which every lane is in the same cell as in the row before.
template <typename... Strips>
HWY_INLINE std::uint64_t rows_in_same_cells(int rows, const Strips&... strips) {
    std::uint64_t same = 0;
    for (int row = 1; row < rows; ++row) {
        same |= std::uint64_t{hn::AllTrue(u32, (strips.change_at(row) | ...) == words(0)) ? 1U : 0U} << row;
    }
    return same;
}

inline void fractal2_at_points(Op op, Noise noise, const Operands& operands, double* out, int rows) {
    alignas(64) PartialSums sums;
    for (int index = 0; index < noise.octaves; ++index) {
        const Octave octave(noise, index);
        const OctaveAdder adder(op, noise, octave, sums, out);
        for (int i = 0; i < row_width; i += float_lanes) {
            const Strip x(octave, along_x, operands[0], i, rows);
            const Strip z(octave, along_z, operands[1], i, rows);
            const std::uint64_t in_same_cells = rows_in_same_cells(rows, x, z);
            for (int row = 0; row < rows;) {
                const LineEnds2 near = line_ends2(x.near_hash(row), x.far_hash(row), z.near_hash(row));
                const LineEnds2 far = line_ends2(x.near_hash(row), x.far_hash(row), z.far_hash(row));
                do {
                    const Weights across = x.weights(row);
                    adder.add(row * row_width + i, blend(z.weights(row), blend(across, near), blend(across, far)));
                } while ((in_same_cells >> ++row & 1U) != 0);
            }
        }
    }
}

inline void fractal3_at_points(Op op, Noise noise, const Operands& operands, double* out, int rows) {
    alignas(64) PartialSums sums;
    for (int index = 0; index < noise.octaves; ++index) {
        const Octave octave(noise, index);
        const OctaveAdder adder(op, noise, octave, sums, out);
        for (int i = 0; i < row_width; i += float_lanes) {
            const Strip x(octave, along_x, operands[0], i, rows);
            const Strip y(octave, along_y, operands[1], i, rows);
            const Strip z(octave, along_z, operands[2], i, rows);
            const std::uint64_t in_same_cells = rows_in_same_cells(rows, x, y, z);
            for (int row = 0; row < rows;) {
                const auto line = [&](Words yz_hash)
                                      HWY_ATTR { return line_ends(x.near_hash(row), x.far_hash(row), yz_hash); };
                const std::array lower{line(y.near_hash(row) ^ z.near_hash(row)),
                                       line(y.near_hash(row) ^ z.far_hash(row))};
                const std::array upper{line(y.far_hash(row) ^ z.near_hash(row)),
                                       line(y.far_hash(row) ^ z.far_hash(row))};
                do {
                    const Weights across = x.weights(row);
                    const Weights along = z.weights(row);
                    const Ramp below = blend(along, blend(across, lower[0]), blend(across, lower[1]));
                    const Ramp above = blend(along, blend(across, upper[0]), blend(across, upper[1]));
                    adder.add(row * row_width + i, blend(y.weights(row), below, above));
                } while ((in_same_cells >> ++row & 1U) != 0);
            }
        }
    }
}

}  // namespace fieldstone::formula::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

#pragma once

// The inner loops of evaluation, compiled once for each SIMD target. Every target gives the same bits.

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formula/kernels/interval.h"
#include "formula/kernels/op.h"
#include "formula/kernels/river_sheet.h"

namespace fieldstone::formula {

/// Formulas are evaluated a layer at a time: up to 32 rows of 32 cells at one height.
inline constexpr int row_width = 32;
inline constexpr int layer_cells = row_width * row_width;

/// The values of a layer. When all its rows are alike only one is stored, and the stride is 0.
struct Rows {
    const double* data = nullptr;
    int stride = 0;

    [[nodiscard]] const double* row(int index) const { return data + index * stride; }
};

using Operands = std::array<Rows, 3>;

/// One octave of separable 3D noise on one plane of its lattice, blended along x and z.
struct alignas(64) NoisePlane {
    std::array<float, layer_cells> value;
    std::array<float, layer_cells> slope;  ///< the y part of the gradients
    std::optional<std::uint32_t> cell;     ///< the lattice y that the arrays hold, if any

    /// The ranges of `value - slope`, `value` and `value + slope`, once they have been asked for.
    std::optional<std::array<Interval, 3>> ranges;
};

/// The planes below and above a layer. They serve every layer between them.
using OctaveCache = std::array<NoisePlane, 2>;

/// Each kernel writes `rows` rows to `out`, which must not overlap its operands.
struct Kernels {
    /// Any operation from `Op::copy` to `Op::hash`, or `Op::spread`.
    void (*map)(Op op, const Operands& operands, double* out, int rows);

    /// Noise at arbitrary points.
    void (*noise)(Op op, Noise noise, const Operands& operands, double* out, int rows);

    /// `Op::fbm` or `Op::ridged` where the first argument depends only on the column and the last only on the row:
    /// the same bits as `noise`, much faster.
    void (*separable_noise2)(Op op, Noise noise, const double* xs, const double* zs, double* out, int rows);

    /// As `separable_noise2` in 3D, at one `y`. `caches` has an entry for each octave; the caller empties them when
    /// `xs` or `zs` change.
    void (*separable_noise3)(Op op, Noise noise, const double* xs, double y, const double* zs, OctaveCache* caches,
                             double* out, int rows);

    /// The bounds of `separable_noise3` for `Op::fbm` at all heights in `y`, which must be finite. They are narrow for
    /// the octaves whose lattice has no plane within `y`.
    Interval (*separable_bounds3)(Noise noise, const double* xs, Interval y, const double* zs, OctaveCache* caches,
                                  int rows);

    /// `Op::gullies`. The parts of a bundle are `layer_cells` apart.
    void (*gullies)(Noise noise, const Operands& operands, double* out, int rows);

    /// `Op::drain` at the points of one sheet.
    void (*valleys)(const RiverSheet& sheet, const ValleyPoints& points, ValleyParts& parts);

    /// The exact range of the values, or `Interval::unknown()` if one is not finite.
    Interval (*range)(Rows values, int rows);

    /// Packs truth values into one word a row.
    void (*pack)(Rows truths, std::uint32_t* out, int rows);

    /// A comparison of `a` with `b`, packed as `pack` does.
    void (*compare)(Op op, Rows a, Rows b, std::uint32_t* out, int rows);
};

/// The names of the targets that this processor can run, best first. The last is "portable".
[[nodiscard]] std::vector<std::string> simd_targets();

/// The kernels for a name from `simd_targets` in any letter case, or for "auto". Throws `Error` for other names.
[[nodiscard]] const Kernels& kernels_for(std::string_view target);

/// One operation on single values.
[[nodiscard]] double apply(Op op, Noise noise, std::array<double, 3> operands);

}  // namespace fieldstone::formula

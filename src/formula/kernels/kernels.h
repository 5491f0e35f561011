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

inline constexpr std::array<double, row_width> row_of_zeros{};

using Operands = std::array<Rows, 3>;

/// The first and last arguments of 3D noise, where neither varies with height.
struct NoiseColumns {
    Rows xs;
    Rows zs;
    int rows = 0;
    bool is_grid = false;  ///< whether `xs` is one row for all rows, and `zs` one row with a value for each row
};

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

// For bounds, a layer is cut into 32 *tiles* of 8 x 4 columns, and 32 layers into *slabs* of 4. A tile's part of a slab
// is a *box*. The values of boxes are stored as a row for each slab, with a cell for each tile.
inline constexpr int tile_width = 8;
inline constexpr int tile_rows = row_width / tile_width;
inline constexpr int slab_layers = 4;
inline constexpr int slab_count = row_width / slab_layers;

/// The range of a value in each box, which says nothing of NaN.
struct BoxRanges {
    Rows low;
    Rows high;
};

/// Room for `BoxRanges`.
struct alignas(64) BoxBounds {
    std::array<double, slab_count * row_width> low;
    std::array<double, slab_count * row_width> high;
};

/// A plane, with the three `NoisePlane::ranges` of each tile.
struct TiledPlane {
    NoisePlane plane;
    std::array<std::array<float, row_width>, 3> low;
    std::array<std::array<float, row_width>, 3> high;
};

/// One octave of separable 3D noise in 32 layers. The caller empties the planes when the columns change.
struct OctaveVolume {
    static constexpr int most_planes = 8;

    std::array<TiledPlane, most_planes> planes;

    // For each layer, the indices of the planes on either side, and the weights of their values and slopes.
    std::array<std::uint32_t, row_width> below;
    std::array<std::uint32_t, row_width> above;
    std::array<float, row_width> below_value;
    std::array<float, row_width> above_value;
    std::array<float, row_width> below_slope;
    std::array<float, row_width> above_slope;
};

/// Each kernel writes `rows` rows to `out`, which must not overlap its operands.
struct Kernels {
    /// Any operation from `Op::copy` to `Op::hash`, or `Op::spread`.
    void (*map)(Op op, const Operands& operands, double* out, int rows);

    /// Noise at arbitrary points.
    void (*noise)(Op op, Noise noise, const Operands& operands, double* out, int rows);

    /// `Op::fbm` or `Op::ridged` where the first argument depends only on the column and the last only on the row:
    /// the same bits as `noise`, much faster.
    void (*separable_noise2)(Op op, Noise noise, const double* xs, const double* zs, double* out, int rows);

    /// `Op::fbm` or `Op::ridged` in 3D at one `y`, from the planes below and above it. `caches` has an entry for each
    /// octave; the caller empties them when the columns change.
    void (*separable_noise3)(Op op, Noise noise, const NoiseColumns& columns, double y, OctaveCache* caches,
                             double* out);

    /// The bounds of `separable_noise3` for `Op::fbm` at all heights in `y`, which must be finite. They are narrow for
    /// the octaves whose lattice has no plane within `y`.
    Interval (*separable_bounds3)(Noise noise, const NoiseColumns& columns, Interval y, OctaveCache* caches);

    /// As `separable_noise3` for one row of columns, with a row of `out` for each of `rows` heights. 32 heights must be
    /// readable.
    void (*noise_at_heights)(Op op, Noise noise, const double* xs, const double* ys, const double* zs, double* out,
                             int rows);

    /// The bounds of `Op::fbm` in the boxes of 32 rows of columns and 32 finite heights, kept within `limit`. `octaves`
    /// has an entry for each octave. Returns whether they hold all the planes that the heights need.
    bool (*noise_box_bounds)(Noise noise, const NoiseColumns& columns, const double* ys, OctaveVolume* octaves,
                             Interval limit, BoxBounds& out);

    /// That noise in one tile, with a row for each layer from `first` up, if `noise_box_bounds` has returned true.
    void (*noise_in_tile)(Noise noise, const OctaveVolume* octaves, int tile, int first, double* out, int rows);

    /// The bounds in each box of an operation that `has_box_bounds`, kept within `limit`. That and the operands must be
    /// finite.
    void (*box_bounds)(Op op, const std::array<BoxRanges, 3>& operands, Interval limit, BoxBounds& out);

    /// Copies a layer so that each tile is a row, and finds the tiles' ranges, which mean nothing if there is a NaN.
    void (*cut_into_tiles)(const double* layer, double* tiles, double* lows, double* highs);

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

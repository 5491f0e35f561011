#pragma once

#include "formula/evaluate/evaluator.h"

namespace fieldstone::formula {

/// Evaluates `lattice(formula, spacing)`: the formula at the multiples of the spacing, interpolated along x, then
/// z, then y.
class Lattice {
public:
    Lattice(const Tape& formula, double spacing, const Kernels& kernels, Skipping skipping);

    void bind(Columns columns);
    [[nodiscard]] Interval bounds(Interval y);
    void evaluate(double y, double* out);

    /// Evaluates with a height for each column.
    void evaluate(Rows ys, double* out);

private:
    using Layer = std::array<double, layer_cells>;

    /// For each coordinate along one axis, the lattice point before it and the way to the next.
    struct Axis {
        std::vector<double> before;
        std::vector<double> fraction;
    };

    /// The interpolated values at one height of the lattice.
    struct Plane {
        Layer values;
        std::optional<double> y;
    };

    [[nodiscard]] double point_before(double coordinate) const;
    void locate(std::span<const double> coordinates, Axis& axis) const;
    [[nodiscard]] const Layer& plane_at(double y);
    void sample_shared_points(double y, Layer& out);
    void sample_each_corner(const CellValues& ys, Layer& out);

    Evaluator formula_;
    double spacing_;
    double column_spacing_ = 0;
    bool is_grid_;
    bool varies_with_y_;
    bool shares_points_ = false;  ///< all the lattice points around the columns fit in one layer of `formula_`
    int rows_ = 0;
    Axis x_;
    Axis z_;
    std::array<Plane, 2> planes_{};
};

}  // namespace fieldstone::formula

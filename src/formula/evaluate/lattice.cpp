#include "formula/evaluate/lattice.h"

#include <algorithm>

#include "formula/evaluate/bounds.h"

namespace fieldstone::formula {
namespace {

double interpolate(double a, double b, double t) {
    return a + (b - a) * t;
}

bool varies_with_y(const Tape& tape) {
    return std::ranges::count(tape.instructions, Op::y, &Instruction::op) > 0;
}

}  // namespace

Lattice::Lattice(const Tape& formula, double spacing, const Kernels& kernels, Skipping skipping)
    : formula_(formula, kernels, skipping),
      spacing_(spacing),
      is_grid_(formula.layout == Layout::grid),
      varies_with_y_(varies_with_y(formula)) {}

void Lattice::bind(Columns columns) {
    rows_ = static_cast<int>(is_grid_ ? columns.zs.size() : columns.zs.size() / row_width);
    column_spacing_ = columns.spacing;
    planes_[0].y = planes_[1].y = std::nullopt;
    locate(columns.xs, x_);
    locate(columns.zs, z_);

    const auto points_spanned = [&](const Axis& axis) {
        return (axis.before.back() - axis.before.front()) / spacing_ + 2;
    };
    shares_points_ = is_grid_ && std::ranges::is_sorted(x_.before) && std::ranges::is_sorted(z_.before) &&
                     std::max(points_spanned(x_), points_spanned(z_)) <= row_width;
    if (shares_points_) {
        std::array<double, row_width> xs;
        std::array<double, row_width> zs;
        for (int i = 0; i < row_width; ++i) {
            xs[i] = std::min(x_.before.front() + i * spacing_, x_.before.back() + spacing_);
            zs[i] = z_.before.front() + i * spacing_;
        }
        formula_.bind({xs, std::span(zs).first(static_cast<std::size_t>(points_spanned(z_))), column_spacing_});
    }
}

Interval Lattice::bounds(Interval y) {
    if (!shares_points_) {
        return Interval::unknown();
    }
    return padded(formula_.bounds(0, Interval::between(point_before(y.low), point_before(y.high) + spacing_)));
}

void Lattice::evaluate(double y, double* out) {
    if (!varies_with_y_) {
        std::copy_n(plane_at(0).begin(), rows_ * row_width, out);
        return;
    }
    const double before = point_before(y);
    const double fraction = (y - before) / spacing_;
    const Layer& below = plane_at(before);
    const Layer& above = plane_at(before + spacing_);
    for (int cell = 0; cell < rows_ * row_width; ++cell) {
        out[cell] = interpolate(below[cell], above[cell], fraction);
    }
}

void Lattice::evaluate(Rows ys, double* out) {
    const int cells = rows_ * row_width;
    std::array<Layer, 2> sides;
    Layer heights;
    for (int side = 0; side < 2; ++side) {
        for (int cell = 0; cell < cells; ++cell) {
            heights[cell] = point_before(ys.data[cell]) + side * spacing_;
        }
        const auto [low, high] = std::ranges::minmax(std::span(heights).first(cells));
        sample_each_corner({{heights.data(), row_width}, Interval::between(low, high)}, sides[side]);
    }
    for (int cell = 0; cell < cells; ++cell) {
        const double fraction = (ys.data[cell] - point_before(ys.data[cell])) / spacing_;
        out[cell] = varies_with_y_ ? interpolate(sides[0][cell], sides[1][cell], fraction) : sides[0][cell];
    }
}

double Lattice::point_before(double coordinate) const {
    return std::floor(coordinate / spacing_) * spacing_;
}

void Lattice::locate(std::span<const double> coordinates, Axis& axis) const {
    axis.before.clear();
    axis.fraction.clear();
    for (const double coordinate : coordinates) {
        axis.before.push_back(point_before(coordinate));
        axis.fraction.push_back((coordinate - axis.before.back()) / spacing_);
    }
}

/// Neighbouring planes take alternate slots, so that one of the two survives a step up or down.
const Lattice::Layer& Lattice::plane_at(double y) {
    Plane& plane = planes_[static_cast<std::int64_t>(y / spacing_) & 1];
    if (plane.y != y) {
        plane.y = y;
        if (shares_points_) {
            sample_shared_points(y, plane.values);
        } else {
            sample_each_corner({{}, Interval::exactly(y)}, plane.values);
        }
    }
    return plane.values;
}

void Lattice::sample_shared_points(double y, Layer& out) {
    const Rows points = formula_.evaluate(0, y);
    Layer lines;
    for (int i = 0; i < row_width; ++i) {
        const auto point = static_cast<int>((x_.before[i] - x_.before.front()) / spacing_);
        for (int line = 0; line < formula_.rows(); ++line) {
            lines[line * row_width + i] =
                interpolate(points.row(line)[point], points.row(line)[point + 1], x_.fraction[i]);
        }
    }
    for (int row = 0; row < rows_; ++row) {
        const double* const near =
            &lines[static_cast<int>((z_.before[row] - z_.before.front()) / spacing_) * row_width];
        for (int i = 0; i < row_width; ++i) {
            out[row * row_width + i] = interpolate(near[i], near[i + row_width], z_.fraction[row]);
        }
    }
}

void Lattice::sample_each_corner(const CellValues& ys, Layer& out) {
    const auto shifted = [&](std::vector<double> points, int steps) {
        for (double& point : points) {
            point += steps * spacing_;
        }
        return points;
    };
    std::array<Layer, 4> corners;
    for (int corner = 0; corner < 4; ++corner) {
        formula_.bind({shifted(x_.before, corner % 2), shifted(z_.before, corner / 2), column_spacing_});
        const Rows values = formula_.evaluate(0, ys);
        for (int row = 0; row < rows_; ++row) {
            std::copy_n(values.row(row), row_width, &corners[corner][row * row_width]);
        }
    }
    for (int cell = 0; cell < rows_ * row_width; ++cell) {
        const double along_x = x_.fraction[is_grid_ ? cell % row_width : cell];
        const double along_z = z_.fraction[is_grid_ ? cell / row_width : cell];
        out[cell] = interpolate(interpolate(corners[0][cell], corners[1][cell], along_x),
                                interpolate(corners[2][cell], corners[3][cell], along_x), along_z);
    }
}

}  // namespace fieldstone::formula

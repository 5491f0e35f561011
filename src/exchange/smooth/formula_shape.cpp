#include "exchange/smooth/formula_shape.h"

#include <cmath>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "terrain/formulas/formula_terrain.h"

namespace fieldstone::exchange {
namespace {

double value_in(formula::Rows rows, std::size_t cell) {
    return rows.row(static_cast<int>(cell / chunk_size))[cell % chunk_size];
}

bool changes_sign(double from, double to) {
    return (from <= 0 && to > 0) || (from >= 0 && to < 0) || (from != 0 && to == 0);
}

}  // namespace

FormulaShape::FormulaShape(const Region& region, const ShapeProgram& program)
    : region_(region),
      program_(program),
      origin_(corner_of(region.box.min)),
      period_(formulas_of(region).period),
      grid_(program.grid, *formulas_of(region).kernels),
      points_(program.points, *formulas_of(region).kernels) {}

BlockPos FormulaShape::block_at(glm::dvec3 point) const {
    return region_.box.min + glm::ivec3(glm::clamp(point, glm::dvec3(0), glm::dvec3(dimensions_of(region_.box) - 1)));
}

double FormulaShape::coordinate_of(double offset, int axis) const {
    const double coordinate = origin_[axis] + offset;
    return period_ > 0 ? coordinate - period_ * std::floor(coordinate / period_) : coordinate;
}

bool FormulaShape::fills(Block built) const {
    return built.is_solid() || (program_.has_water && built.kind() == Block::Kind::liquid);
}

void FormulaShape::move_to(glm::dvec3 low, glm::dvec3 high) {
    edits_ = NearbyEdits(region_.edits.get(), {block_at(low), block_at(high)});
}

void FormulaShape::bind(const Planes& xs, const Planes& zs, int rows) {
    Planes seen_xs;
    Planes seen_zs;
    for (int i = 0; i < chunk_size; ++i) {
        seen_xs[i] = coordinate_of(xs[i], 0);
        seen_zs[i] = coordinate_of(zs[i], 2);
    }
    grid_.bind({seen_xs, std::span(seen_zs).first(rows)});
    xs_ = xs;
    zs_ = zs;
    column_edits_ = edits_.within({block_at({xs.front(), 0, zs.front()}), block_at({xs.back(), 1e9, zs.back()})});
    edited_.reset();
}

std::optional<bool> FormulaShape::only_value(double low, double high) {
    if (column_edits_.reach_heights(block_at({0, low, 0}).y, block_at({0, high, 0}).y)) {
        return std::nullopt;
    }
    auto heights = formula::Interval::between(coordinate_of(low, 1), coordinate_of(high, 1));
    if (period_ > 0 && (heights.high <= heights.low || high - low >= period_)) {
        heights = formula::Interval::between(0, period_);
    }
    if (program_.has_water && grid_.bounds(ShapeProgram::water_output, heights).high == 0) {
        return false;
    }
    grid_.confine(ShapeProgram::inside_output, heights, {});
    const std::optional<double>& value = grid_.only_value(ShapeProgram::inside_output);
    return value ? std::optional(*value != 0) : std::nullopt;
}

FormulaShape::EditedLayer FormulaShape::edited_layer(int y) const {
    EditedLayer layer{y};
    for (int cell = 0; cell < grid_.rows() * chunk_size; ++cell) {
        const BlockPos column = block_at({xs_[cell % chunk_size], 0, zs_[cell / chunk_size]});
        if (const std::optional<Block> built = column_edits_.at({column.x, y, column.z})) {
            layer.edited.set(cell);
            if (fills(*built)) {
                layer.inside.set(cell);
            }
        }
    }
    return layer;
}

terrain::LayerMask FormulaShape::layer(double y) {
    const terrain::LayerMask generated{grid_.test(ShapeProgram::inside_output, coordinate_of(y, 1))};
    if (column_edits_.empty()) {
        return generated;
    }
    if (const int height = block_at({0, y, 0}).y; !edited_ || edited_->y != height) {
        edited_ = edited_layer(height);
    }
    return (generated & ~edited_->edited) | edited_->inside;
}

formula::CellValues FormulaShape::load(std::span<const glm::dvec3> points) {
    const std::size_t rows = (points.size() + chunk_size - 1) / chunk_size;
    bool are_bound = points_.rows() == static_cast<int>(rows);
    for (std::size_t i = 0; i < rows * chunk_size; ++i) {
        const glm::dvec3& point = points[std::min(i, points.size() - 1)];
        const double x = coordinate_of(point.x, 0);
        const double z = coordinate_of(point.z, 2);
        are_bound = are_bound && coordinates_[0][i] == x && coordinates_[2][i] == z;
        coordinates_[0][i] = x;
        coordinates_[1][i] = coordinate_of(point.y, 1);
        coordinates_[2][i] = z;
    }
    if (!are_bound) {
        points_.bind(
            {std::span(coordinates_[0]).first(rows * chunk_size), std::span(coordinates_[2]).first(rows * chunk_size)});
    }
    const formula::Rows ys{coordinates_[1].data(), chunk_size};
    return {ys, points_.kernels().range(ys, points_.rows())};
}

terrain::LayerMask FormulaShape::among(std::span<const glm::dvec3> points) {
    const formula::CellValues heights = load(points);
    terrain::LayerMask generated;
    points_.kernels().pack(points_.evaluate(ShapeProgram::inside_output, heights), generated.rows.data(),
                           points_.rows());
    if (edits_.empty()) {
        return generated;
    }
    terrain::LayerMask inside;
    for (int i = 0; i < std::ssize(points); ++i) {
        if (const std::optional<Block> built = edits_.at(block_at(points[i]));
            built ? fills(*built) : generated.has(i)) {
            inside.set(i);
        }
    }
    return inside;
}

std::vector<double> FormulaShape::margins_at(std::span<const glm::dvec3> points, std::span<const int> outputs) {
    const formula::CellValues heights = load(points);
    std::vector<double> values(points.size());
    for (int output = ShapeProgram::first_margin_output; output < std::ssize(program_.points.sections); ++output) {
        if (std::ranges::find(outputs, output) != outputs.end()) {
            const formula::Rows rows = points_.evaluate(output, heights);
            for (std::size_t i = 0; i < points.size(); ++i) {
                values[i] = outputs[i] == output ? value_in(rows, i) : values[i];
            }
        }
    }
    return values;
}

terrain::LayerMask FormulaShape::singular_among(std::span<const Segment> segments) {
    const std::vector<int> outputs(segments.size(), ShapeProgram::first_margin_output);
    const auto margins_along = [&](double way) {
        std::vector<glm::dvec3> points(segments.size());
        std::ranges::transform(segments, points.begin(),
                               [&](const Segment& segment) { return glm::mix(segment.inside, segment.outside, way); });
        return margins_at(points, outputs);
    };
    const std::vector<double> within = margins_along(0);
    const std::vector<double> beyond = margins_along(1);
    const std::vector<double> farther = margins_along(1.5);
    terrain::LayerMask singular;
    for (int i = 0; i < std::ssize(segments); ++i) {
        const bool is_built = edits_.at(block_at(segments[i].inside)) || edits_.at(block_at(segments[i].outside));
        const bool is_pole = std::abs(beyond[i]) > 1.4 * std::abs(farther[i]);
        if (!is_built && (is_pole || !changes_sign(within[i], beyond[i]))) {
            singular.set(i);
        }
    }
    return singular;
}

void FormulaShape::measure(std::span<const Segment> segments, std::span<std::optional<Crossing>> crossings) {
    std::vector<std::array<glm::dvec3, 3>> ways(segments.size());
    std::ranges::transform(segments, ways.begin(), [](const Segment& segment) {
        const std::array across = segment.across();
        return std::array{segment.outside - segment.inside, across[0], across[1]};
    });
    std::vector<glm::dvec3> points(segments.size());
    const auto place = [&](double part, std::size_t way) -> std::span<const glm::dvec3> {
        for (std::size_t i = 0; i < segments.size(); ++i) {
            points[i] = segments[i].inside + part * ways[i][way];
        }
        return points;
    };

    // The comparison that makes the surface is one whose margin changes its sign along the segment.
    const auto margins = static_cast<int>(program_.points.sections.size()) - ShapeProgram::first_margin_output;
    std::vector<double> all_inside;
    all_inside.reserve(margins * segments.size());
    formula::CellValues heights = load(place(0, 0));
    for (int margin = 0; margin < margins; ++margin) {
        const formula::Rows rows = points_.evaluate(ShapeProgram::first_margin_output + margin, heights);
        for (std::size_t i = 0; i < segments.size(); ++i) {
            all_inside.push_back(value_in(rows, i));
        }
    }
    std::vector<int> outputs(segments.size());
    std::vector<glm::dvec2> ends(segments.size());
    heights = load(place(1, 0));
    for (int margin = 0; margin < margins; ++margin) {
        const formula::Rows rows = points_.evaluate(ShapeProgram::first_margin_output + margin, heights);
        for (std::size_t i = 0; i < segments.size(); ++i) {
            if (const double inside = all_inside[margin * segments.size() + i];
                changes_sign(inside, value_in(rows, i))) {
                outputs[i] = ShapeProgram::first_margin_output + margin;
                ends[i] = {inside, value_in(rows, i)};
            }
        }
    }

    // A short step seldom crosses a sharp edge, but needs precise values.
    const double step = program_.is_precise ? 1.0 / 16 : 1.0;
    const double most_bend = program_.is_precise ? 0.005 : 0.1;
    const std::vector<double> middles = margins_at(place(0.5, 0), outputs);
    const std::vector<double> across = margins_at(place(step, 1), outputs);
    const std::vector<double> along = margins_at(place(step, 2), outputs);
    for (std::size_t i = 0; i < segments.size(); ++i) {
        const auto& [inside, outside] = segments[i];
        const double from = ends[i].x;
        const double rise = ends[i].y - from;
        const glm::dvec3 way = outside - inside;
        const glm::dvec3 slope =
            way + ((across[i] - from) * ways[i][1] + (along[i] - from) * ways[i][2]) / (step * rise);
        const bool is_smooth =
            std::abs((middles[i] - from) / rise - 0.5) < most_bend && std::isfinite(glm::length(slope));
        if (is_smooth && (edits_.empty() || (!edits_.at(block_at(inside)) && !edits_.at(block_at(outside))))) {
            crossings[i] = Crossing{inside - from / rise * way, glm::normalize(slope)};
        }
    }
}

}  // namespace fieldstone::exchange

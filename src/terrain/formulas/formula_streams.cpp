#include "terrain/formulas/formula_streams.h"

#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>

#include "formula/compile/number.h"
#include "formula/kernels/river_sheet.h"

namespace fieldstone::terrain {
namespace {

/// Closer columns than this meet every river by themselves.
constexpr double least_stride_for_streams = 4;

/// The step, in blocks, over which the slope of the distance is measured.
constexpr double probe_step = 0.25;

/// The use of `drain` that a value is made from. Copies that only measure a slope come after the original.
std::optional<formula::NodeId> drain_in(const formula::Graph& graph, formula::NodeId value) {
    std::vector<bool> is_seen(graph.size());
    std::optional<formula::NodeId> first;
    graph.visit_operands_first(
        value, [&](formula::NodeId id) { return is_seen[id] || !graph[id].varies_with(formula::input::drainage); },
        [&](formula::NodeId id) {
            is_seen[id] = true;
            if (graph[id].op == formula::Op::drain && !graph[id].varies_with(formula::input::y)) {
                first = std::min(id, first.value_or(id));
            }
        });
    return first;
}

/// As on a map, a line's width only has to tell a brook from a river.
double half_width_for(double flow) {
    return 1 + 2 * std::sqrt(flow);
}

/// Whether a column is in water that is wide enough for the columns to show it. A line along such a shore
/// would run down the far side of a dam. Over five ninths of the columns around it must be wet.
bool is_at_open_water(formula::Rows distances, int cell) {
    const auto vote = [&](int column) { return value_in(distances, column) == 0 ? 4 : -5; };
    int votes = vote(cell);
    for_each_neighbour(cell, [&](int other, glm::ivec2 /*step*/) { votes += vote(other); });
    return votes > 0;
}

}  // namespace

std::optional<StreamTape> StreamTape::of(const FormulaTerrain& compiled, formula::Graph& graph,
                                         std::vector<formula::NodeId>& outputs) {
    const std::optional<formula::NodeId> drain = drain_in(graph, compiled.water_node);
    if (!drain) {
        return std::nullopt;
    }
    const double cell = graph.drainage_of(*drain).settings.cell;
    const std::array distance{
        (formula::Number{graph, graph.part(*drain, formula::drain_part::water_distance)} * cell).node};
    const auto output = static_cast<int>(outputs.size());
    outputs.insert(outputs.end(), {distance[0], graph.part(*drain, formula::drain_part::flow)});
    return StreamTape{output, 0.99 * formula::farthest_water * cell,
                      compile_tape(graph, distance, formula::Layout::scattered)};
}

Streams FormulaStreams::find(const HeightGrid& grid, formula::Evaluator& columns) {
    Streams streams;
    if (grid.stride < least_stride_for_streams || grid.stride > tape_.reach) {
        return streams;
    }
    // These outputs do not vary with height, so their values last.
    const formula::Rows distances = columns.evaluate(tape_.distance_output, 0.0);
    const formula::Rows flows = columns.evaluate(tape_.distance_output + 1, 0.0);
    std::vector<int> near;
    for (int cell = 0; cell < formula::layer_cells; ++cell) {
        if (value_in(distances, cell) < std::min(tape_.reach, ColumnStream::far * grid.stride) &&
            !is_at_open_water(distances, cell)) {
            near.push_back(cell);
        }
    }
    if (near.empty()) {
        return streams;
    }
    const std::vector<double> along_x = distances_at(grid, near, {probe_step, 0});
    const std::vector<double> along_z = distances_at(grid, near, {0, probe_step});
    for (std::size_t i = 0; i < near.size(); ++i) {
        const double distance = value_in(distances, near[i]);
        const double half_width = std::min(half_width_for(value_in(flows, near[i])), grid.stride / 2);
        const glm::dvec2 slope = (glm::dvec2(along_x[i], along_z[i]) - distance) / probe_step;
        const glm::dvec2 to_middle = -slope * (distance + half_width) / std::max(dot(slope, slope), 0.5);
        streams[near[i]] = {distance > 0 ? glm::vec2(to_middle / grid.stride) : glm::vec2(0),
                            static_cast<float>(distance / grid.stride), static_cast<float>(half_width / grid.stride)};
    }
    return streams;
}

std::vector<double> FormulaStreams::distances_at(const HeightGrid& grid, std::span<const int> cells, glm::dvec2 shift) {
    const std::size_t whole_rows = (cells.size() + HeightGrid::side - 1) / HeightGrid::side * HeightGrid::side;
    std::vector<double> xs(whole_rows);
    std::vector<double> zs(whole_rows);
    for (std::size_t i = 0; i < whole_rows; ++i) {
        const glm::dvec2 place = grid.place_of(cells[std::min(i, cells.size() - 1)]) + shift;
        xs[i] = place.x;
        zs[i] = place.y;
    }
    evaluator_.bind({xs, zs});
    const formula::Rows values = evaluator_.evaluate(0, 0.0);
    std::vector<double> distances(cells.size());
    for (int i = 0; i < std::ssize(distances); ++i) {
        distances[i] = value_in(values, i);
    }
    return distances;
}

}  // namespace fieldstone::terrain

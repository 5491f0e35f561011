#include "terrain/fitting/shape_probe.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include <glm/common.hpp>

#include "formula/compile/number.h"

namespace fieldstone::terrain {
namespace {

using formula::NodeId;
using formula::Op;

constexpr int solid_output = 0;
constexpr int margin_output = 1;

/// One number for a whole condition: `a < b` gives `a - b`, `and` the larger margin, and `or` the smaller.
NodeId margin_of(formula::Graph& graph, NodeId condition) {
    std::unordered_map<NodeId, NodeId> margins;
    const auto is_done = [&](NodeId id) {
        const Op op = graph[id].op;
        return (op != Op::min && op != Op::max && op != Op::subtract) || margins.contains(id);
    };
    const auto margin = [&](NodeId id) -> formula::Number {
        const formula::Node node = graph[id];
        if (const auto found = margins.find(id); found != margins.end()) {
            return {graph, found->second};
        }
        return node.op == Op::less || node.op == Op::less_equal
                   ? formula::Number{graph, node.operands[0]} - formula::Number{graph, node.operands[1]}
                   : 0.5 - formula::Number{graph, id};
    };
    graph.visit_operands_first(condition, is_done, [&](NodeId id) {
        const formula::Node node = graph[id];
        const formula::Number second = margin(node.operands[1]);
        const NodeId result =
            (node.op == Op::subtract ? -second
                                     : margin(node.operands[0]).with(node.op == Op::min ? Op::max : Op::min, second))
                .node;
        margins[id] = result;
    });
    return margin(condition).node;
}

formula::Tape tape_for(const FormulaTerrain& terrain) {
    formula::Graph graph = terrain.graph;
    const std::array outputs{terrain.solid_node, margin_of(graph, terrain.solid_node)};
    return compile_tape(graph, outputs, formula::Layout::grid);
}

}  // namespace

double Bounds::longest_side() const {
    return std::max({size().x, size().y, size().z});
}

void Bounds::include(const Bounds& other) {
    low = glm::min(low, other.low);
    high = glm::max(high, other.high);
}

ShapeProbe::ShapeProbe(const FormulaTerrain& terrain)
    : tape_(tape_for(terrain)), evaluator_(tape_, *terrain.kernels, formula::Skipping::off) {}

void ShapeProbe::bind(glm::dvec3 first, glm::dvec3 spacing, int rows) {
    for (int i = 0; i < Grid::side; ++i) {
        xs_.at(i) = first.x + i * spacing.x;
        zs_.at(i) = first.z + i * spacing.z;
    }
    // Valleys change nothing about the kind of a shape.
    evaluator_.bind({xs_, std::span(zs_).first(rows), /*spacing=*/world_limit});
}

ShapeProbe::Grid ShapeProbe::sample(const Bounds& bounds) {
    Grid grid{.spacing = bounds.size() / (Grid::side - 0.0137)};
    const glm::dvec3 first = bounds.low + glm::dvec3(0.41, 0.47, 0.53) * grid.spacing;
    bind(first, grid.spacing, Grid::side);
    grid.samples.resize(std::size_t{Grid::side} * formula::layer_cells);
    for (int layer = 0; layer < Grid::side; ++layer) {
        const double y = first.y + layer * grid.spacing.y;
        const formula::Mask solid = evaluator_.test(solid_output, y);
        const formula::Rows margins = evaluator_.evaluate(margin_output, y);
        for (int cell = 0; cell < formula::layer_cells; ++cell) {
            const int row = cell / Grid::side;
            const int column = cell % Grid::side;
            grid.samples[layer * formula::layer_cells + cell] = {
                {xs_.at(column), y, zs_.at(row)}, margins.row(row)[column], (solid.at(row) >> column & 1U) != 0};
        }
    }
    return grid;
}

bool ShapeProbe::repeats_after(glm::dvec3 shift) {
    constexpr int rows = 4;
    const auto margins_from = [&](glm::dvec3 first) {
        bind(first, glm::dvec3(0.7319, 0, 2.3173), rows);
        const formula::Rows values = evaluator_.evaluate(margin_output, first.y);
        std::array<double, std::size_t{rows} * Grid::side> copy{};
        for (int row = 0; row < rows; ++row) {
            std::copy_n(values.row(row), Grid::side, copy.begin() + std::ptrdiff_t{row} * Grid::side);
        }
        return copy;
    };
    const auto is_same = [](double a, double b) {
        return std::abs(a - b) <= 1e-7 * (1 + std::abs(a)) || (std::isnan(a) && std::isnan(b));
    };
    return std::ranges::all_of(std::array{0.2713, -1.1387, 4.7191}, [&](double y) {
        const glm::dvec3 first(-11.1309, y, -3.4127);
        const auto margins = margins_from(first);
        const bool is_telling =
            4 * std::ranges::count_if(margins, [](double margin) { return std::isfinite(margin); }) >
            std::ssize(margins);
        return is_telling && std::ranges::equal(margins, margins_from(first + shift), is_same);
    });
}

bool ShapeProbe::is_made_for_blocks() const {
    return std::ranges::any_of(tape_.instructions, [](const formula::Instruction& it) {
        return is_noise(it.op) || it.op == Op::floor || it.op == Op::equal || it.op == Op::hash || it.op == Op::image ||
               it.op == Op::lattice || it.op == Op::part;
    });
}

}  // namespace fieldstone::terrain

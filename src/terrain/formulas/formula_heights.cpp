#include "terrain/formulas/formula_heights.h"

#include <algorithm>
#include <utility>

#include "fieldstone/error.h"

namespace fieldstone::terrain {
namespace {

/// After this many layers with no find, the search takes long steps.
constexpr int most_empty_layers = 64;
constexpr int long_step = 8;

void compile(HeightTape& heights, const FormulaTerrain& compiled, formula::Graph graph, bool has_margins) {
    std::vector<formula::NodeId> outputs;
    const auto add = [&](HeightTape::Condition& condition, formula::NodeId node) {
        condition.output = static_cast<int>(outputs.size());
        outputs.push_back(node);
        std::ranges::copy(condition.margins.nodes(), std::back_inserter(outputs));
    };
    add(heights.solid, compiled.solid_node);
    add(heights.water, compiled.water_node);
    heights.tape = compile_tape(graph, outputs, formula::Layout::grid);

    // Three-dimensional noise and lattices are far quicker to search on a grid.
    heights.is_search_shared = has_margins && heights.tape.octave_caches == 0 && heights.tape.lattices.empty();
    if (!heights.is_search_shared) {
        outputs.clear();
    }
    heights.paints = PaintOutputs::of(compiled, graph, outputs, has_margins);
    heights.streams = has_margins ? StreamTape::of(compiled, graph, outputs) : std::nullopt;
    heights.picture = compile_tape(graph, outputs, formula::Layout::points);
}

}  // namespace

HeightTape::HeightTape(const FormulaTerrain& compiled) {
    formula::Graph graph = compiled.graph;
    solid.margins = formula::Margins(graph, compiled.solid_node);
    water.margins = formula::Margins(graph, compiled.water_node);
    try {
        compile(*this, compiled, graph, /*has_margins=*/true);
    } catch (const Error&) {
        // A recipe near the limits of a tape leaves no room for margins, and gets the heights of whole blocks.
        solid.margins = water.margins = {};
        compile(*this, compiled, graph, /*has_margins=*/false);
    }
}

FormulaHeights::FormulaHeights(std::shared_ptr<const HeightTape> tape, const formula::Kernels& kernels, int base)
    : tape_(std::move(tape)),
      kernels_(kernels),
      base_(base),
      evaluator_(tape_->tape, kernels),
      picture_(tape_->picture, kernels) {
    if (const std::optional<StreamTape>& streams = tape_->streams) {
        streams_.emplace(*streams, kernels);
    }
}

void FormulaHeights::bind(const HeightGrid& grid) {
    grid_ = grid;
    is_picture_bound_ = false;
    if (grid.is_for_picture && tape_->is_search_shared) {
        searched_ = &picture();
        return;
    }
    std::array<double, HeightGrid::side> xs;
    std::array<double, HeightGrid::side> zs;
    for (int i = 0; i < HeightGrid::side; ++i) {
        xs[i] = grid.first.x + i * grid.stride;
        zs[i] = grid.first.y + i * grid.stride;
    }
    evaluator_.bind({xs, zs, grid.spacing()});
    searched_ = &evaluator_;
}

formula::Evaluator& FormulaHeights::picture() {
    if (!std::exchange(is_picture_bound_, true)) {
        std::array<double, formula::layer_cells> xs;
        std::array<double, formula::layer_cells> zs;
        for (int cell = 0; cell < formula::layer_cells; ++cell) {
            xs[cell] = grid_.place_of(cell).x;
            zs[cell] = grid_.place_of(cell).y;
        }
        picture_.bind({xs, zs, grid_.spacing()});
    }
    return picture_;
}

Heights FormulaHeights::ground() {
    return search(tape_->solid, HeightPlan::reach - 1, -HeightPlan::reach);
}

Heights FormulaHeights::underside() {
    return search(tape_->solid, -HeightPlan::reach, HeightPlan::reach - 1);
}

Heights FormulaHeights::water(const Heights& ground) {
    int lowest = HeightPlan::reach - 2;
    for (const float height : ground) {
        lowest = std::min(lowest, std::isnan(height) ? -HeightPlan::reach : static_cast<int>(std::floor(height)));
    }
    Heights water = search(tape_->water, HeightPlan::reach - 1, lowest);
    for (std::size_t cell = 0; cell < water.size(); ++cell) {
        water[cell] = water[cell] <= ground[cell] ? no_height : water[cell];
    }
    return water;
}

Paints FormulaHeights::top_paint(const Heights& ground) {
    return FormulaPaint(tape_->paints, picture(), kernels_, base_).top(ground);
}

Paints FormulaHeights::underside_paint(const Heights& ground, const Heights& underside) {
    return FormulaPaint(tape_->paints, picture(), kernels_, base_).underside(ground, underside);
}

Streams FormulaHeights::streams() {
    return streams_ ? streams_->find(grid_, picture()) : Streams();
}

Heights FormulaHeights::search(const Condition& condition, int first, int last) {
    Heights heights;
    heights.fill(no_height);
    const int onward = first < last ? 1 : -1;
    LayerMask pending = ~LayerMask();
    int leap = HeightPlan::reach;
    int empty_layers = 0;
    for (int layer = first; (last - layer) * onward >= 0 && pending.any();) {
        if (bounds(condition.output, layer, layer + (leap - 1) * onward).high == 0) {
            layer += leap * onward;
            leap *= 2;
        } else if (leap > 1) {
            leap /= 2;
        } else if (empty_layers >= most_empty_layers) {
            const bool is_near = (pending & where(condition.output, layer + (long_step - 1) * onward)).any();
            empty_layers = is_near ? 0 : empty_layers;
            layer += is_near ? 0 : long_step * onward;
        } else {
            const LayerMask found = pending & where(condition.output, layer);
            interpolate(condition, found, layer, layer - onward, heights);
            pending = pending & ~found;
            empty_layers = found.any() ? 0 : empty_layers + 1;
            layer += onward;
        }
    }
    return heights;
}

formula::Interval FormulaHeights::bounds(int output, int layer, int other_layer) {
    const double centre = base_ + 0.5;
    return searched_->bounds(output, formula::Interval::between(centre + std::min(layer, other_layer),
                                                                centre + std::max(layer, other_layer)));
}

LayerMask FormulaHeights::where(int output, int layer) {
    LayerMask mask;
    kernels_.pack(searched_->evaluate(output, base_ + 0.5 + layer), mask.rows.data(), HeightGrid::side);
    return mask;
}

void FormulaHeights::interpolate(const Condition& condition, const LayerMask& cells, int inside, int outside,
                                 Heights& heights) {
    cells_.clear();
    cells.for_each([&](int cell) { cells_.push_back(cell); });
    if (cells_.empty()) {
        return;
    }
    const std::size_t count = condition.margins.nodes().size();
    const std::array layers{inside, outside};
    for (std::size_t end = 0; end < layers.size(); ++end) {
        margins_[end].resize(cells_.size() * count);
        for (std::size_t margin = 0; margin < count; ++margin) {
            const int output = condition.output + 1 + static_cast<int>(margin);
            const formula::Rows values = searched_->evaluate(output, base_ + 0.5 + layers[end]);
            for (std::size_t i = 0; i < cells_.size(); ++i) {
                margins_[end][i * count + margin] = value_in(values, cells_[i]);
            }
        }
    }
    for (std::size_t i = 0; i < cells_.size(); ++i) {
        const double way = condition.margins.crossing(std::span(margins_[0]).subspan(i * count, count),
                                                      std::span(margins_[1]).subspan(i * count, count));
        heights[cells_[i]] = static_cast<float>(inside + 0.5 + way * (outside - inside));
    }
}

}  // namespace fieldstone::terrain

#include "terrain/formulas/formula_paint.h"

#include <algorithm>
#include <cmath>
#include <map>

#include <glm/geometric.hpp>

#include "terrain/formulas/sampler.h"
#include "terrain/vegetation/tree_finder.h"

namespace fieldstone::terrain {
namespace {

using formula::layer_cells;

constexpr int no_ground = -1;

}  // namespace

PaintOutputs PaintOutputs::of(const FormulaTerrain& compiled, formula::Graph& graph,
                              std::vector<formula::NodeId>& outputs, bool has_margins) {
    PaintOutputs paints;
    const auto add = [&](int output) {
        outputs.push_back(compiled.output_nodes[output]);
        return static_cast<int>(outputs.size() - 1);
    };
    std::map<Block, int> groups{{blocks::stone, 0}};
    for (const FormulaTerrain::Paint& paint : compiled.paints) {
        const int own_group = static_cast<int>(paints.rules.size()) + 1;
        PaintOutputs::Rule& rule = paints.rules.emplace_back();
        rule.block = paint.block;
        rule.group = paint.colour_output ? own_group : groups.try_emplace(paint.block, own_group).first->second;
        rule.output = add(paint.output);
        rule.margins = has_margins ? formula::Margins(graph, outputs.back()) : formula::Margins();
        std::ranges::copy(rule.margins.nodes(), std::back_inserter(outputs));
        if (paint.colour_output) {
            rule.colour_output = add(*paint.colour_output);
            rule.has_strata = graph[outputs.back()].varies_with(formula::input::y);
        }
    }
    for (const FormulaTerrain::Trees& trees : compiled.trees) {
        paints.trees.emplace_back(&trees.rule, add(trees.output));
    }
    return paints;
}

Paints FormulaPaint::top(const Heights& ground) {
    Paints paints;
    depths_.fill(0);
    if (choose_heights(ground, -0.5)) {
        apply_rules(ground, paints);
        find_forests(paints);
    }
    return paints;
}

Paints FormulaPaint::underside(const Heights& ground, const Heights& underside) {
    Paints paints;
    std::ranges::transform(ground, underside, depths_.begin(), [](float top, float bottom) {
        return std::fmin(std::fmax(std::round(top - bottom) - 1, 0.0f), float{deepest_depth});
    });
    if (choose_heights(underside, 0.5)) {
        apply_rules(underside, paints);
    }
    return paints;
}

/// On a slope, the centres of the outermost blocks lie half a block inside the surface on average, and painting there
/// gives borders without steps. Level ground is painted at its blocks' true centres.
bool FormulaPaint::choose_heights(const Heights& surface, double inwards) {
    const std::span<const float> heights(surface);
    const auto any = std::ranges::find_if_not(heights, [](float height) { return std::isnan(height); });
    if (any == heights.end()) {
        return false;
    }
    for (int cell = 0; cell < layer_cells; ++cell) {
        const double height = std::isnan(surface[cell]) ? *any : surface[cell];
        float rise = 0;
        int level_neighbours = 0;
        for_each_neighbour(cell, [&](int neighbour, glm::ivec2 /*step*/) {
            const float difference = std::abs(surface[neighbour] - surface[cell]);
            rise = difference > rise ? difference : rise;
            level_neighbours += difference < 1e-4f ? 1 : 0;
        });
        const double centre = inwards < 0 ? std::ceil(height - 0.5) - 0.5 : std::floor(height + 0.5) + 0.5;
        ys_[cell] = base_ + (level_neighbours >= 3 ? centre : height + inwards);
        rises_[cell] = rise;
    }
    return true;
}

formula::Rows FormulaPaint::evaluate(int output, const Layer& ys) {
    const auto values_of = [&](const Layer& layer) {
        const formula::Rows rows{layer.data(), HeightGrid::side};
        return formula::CellValues{rows, kernels_.range(rows, HeightGrid::side)};
    };
    return evaluator_.evaluate(output, values_of(ys), values_of(depths_));
}

void FormulaPaint::apply_rules(const Heights& surface, Paints& paints) {
    const int bare = static_cast<int>(outputs_.rules.size());
    std::ranges::transform(surface, rule_of_.begin(),
                           [&](float height) { return std::isnan(height) ? no_ground : bare; });
    std::vector<int> used;
    for (int index = 0; index < bare && std::ranges::find(rule_of_, bare) != rule_of_.end(); ++index) {
        const PaintOutputs::Rule& rule = outputs_.rules[index];
        const formula::Rows holds = evaluate(rule.output, ys_);
        for (int cell = 0; cell < layer_cells; ++cell) {
            if (rule_of_[cell] == bare && value_in(holds, cell) != 0) {
                rule_of_[cell] = index;
                paints[cell] = {rule.block, rule.group};
            }
        }
        if (std::ranges::find(rule_of_, index) != rule_of_.end()) {
            used.push_back(index);
        }
    }
    for (const int index : used) {
        colour(outputs_.rules[index], paints);
        measure_borders(index, paints);
    }
}

/// A column of a cliff stands for many heights, and takes their mean colour, so that thin beds do not alias.
void FormulaPaint::colour(const PaintOutputs::Rule& rule, Paints& paints) {
    if (!rule.colour_output) {
        return;
    }
    const int samples = rule.has_strata ? 6 : 1;
    std::vector<glm::ivec3> sums(layer_cells, glm::ivec3(samples / 2));
    for (int sample = 0; sample < samples; ++sample) {
        alignas(64) Layer ys;
        const double share = (sample + 0.5) / samples - 0.5;
        std::ranges::transform(ys_, rises_, ys.begin(), [&](double y, double rise) { return y + share * rise; });
        const formula::Rows colours = evaluate(*rule.colour_output, ys);
        for (int cell = 0; cell < layer_cells; ++cell) {
            const auto rgb = static_cast<int>(value_in(colours, cell));
            sums[cell] += glm::ivec3(rgb >> 16, rgb >> 8, rgb) & 255;
        }
    }
    for (int cell = 0; cell < layer_cells; ++cell) {
        if (const glm::uvec3 mean = sums[cell] / samples; paints[cell].group == rule.group) {
            paints[cell].block = Block::coloured(mean.r << 16 | mean.g << 8 | mean.b);
        }
    }
}

/// A border between two rules lies where the earlier one stops holding.
void FormulaPaint::measure_borders(int index, Paints& paints) {
    const PaintOutputs::Rule& rule = outputs_.rules[index];
    const std::size_t count = rule.margins.nodes().size();
    bool has_margins = false;
    const auto margins_of = [&](int cell) {
        for (std::size_t margin = 0; !has_margins && margin < count; ++margin) {
            margins_.resize(count * layer_cells);
            const formula::Rows values = evaluate(rule.output + 1 + static_cast<int>(margin), ys_);
            for (int i = 0; i < layer_cells; ++i) {
                margins_[i * count + margin] = value_in(values, i);
            }
        }
        has_margins = true;
        return std::span(margins_).subspan(cell * count, count);
    };
    for (int cell = 0; cell < layer_cells; ++cell) {
        if (rule_of_[cell] != index) {
            continue;
        }
        for_each_neighbour(cell, [&](int other, glm::ivec2 step) {
            if (rule_of_[other] > index && paints[other].group != rule.group) {
                const std::span<const double> own = margins_of(cell);
                const auto way = static_cast<float>(rule.margins.crossing(own, margins_of(other)));
                const float apart = length(glm::vec2(step));
                paints[cell].clearance = std::min(paints[cell].clearance, way * apart);
                paints[other].clearance = std::min(paints[other].clearance, (1 - way) * apart);
            }
        });
    }
}

void FormulaPaint::find_forests(Paints& paints) {
    for (const auto& [rule, output] : outputs_.trees) {
        const formula::Rows suits = evaluate(output, ys_);
        const auto share = static_cast<float>(std::min(share_hidden_by(*rule), 1.0));
        for (int cell = 0; cell < layer_cells; ++cell) {
            ColumnPaint& paint = paints[cell];
            if (rule_of_[cell] != no_ground && value_in(suits, cell) != 0 && grows_on(*rule, paint.block)) {
                paint.leaves = share > paint.forest ? rule->leaves : paint.leaves;
                paint.forest += (1 - paint.forest) * share;
            }
        }
    }
}

}  // namespace fieldstone::terrain

#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "formula/compile/compiler.h"
#include "formula/evaluate/evaluator.h"

namespace fieldstone::testing {

/// A square of columns.
struct Plot {
    glm::dvec2 corner{};
    int side = 32;  ///< a multiple of 32
    double stride = 1;

    /// The places of the columns, row by row.
    [[nodiscard]] std::vector<glm::dvec2> places() const {
        std::vector<glm::dvec2> all;
        for (int row = 0; row < side; ++row) {
            for (int column = 0; column < side; ++column) {
                all.push_back(corner + glm::dvec2(column, row) * stride + 0.5);
            }
        }
        return all;
    }

    /// Calls `visit(other)` with the index of each column beside one.
    template <typename Visit>
    void for_each_beside(int column, Visit visit) const {
        for (const glm::ivec2 step : {glm::ivec2(1, 0), {-1, 0}, {0, 1}, {0, -1}}) {
            const glm::ivec2 to = glm::ivec2(column % side, column / side) + step;
            if (std::min(to.x, to.y) >= 0 && std::max(to.x, to.y) < side) {
                visit(to.y * side + to.x);
            }
        }
    }
};

/// Formulas of x and z that share some definitions, to evaluate anywhere.
class LandSurvey {
public:
    using Values = std::vector<double>;

    LandSurvey(const std::string& definitions, const std::vector<std::string>& formulas, std::uint64_t seed = 1,
               const formula::Frame& frame = {}) {
        formula::Compiler compiler(seed);
        compiler.set_frame(frame);
        std::vector<std::string> texts(formulas.size(), definitions + "; ");
        std::vector<formula::NodeId> outputs;
        outputs.reserve(formulas.size());
        for (std::size_t i = 0; i < formulas.size(); ++i) {
            outputs.push_back(compiler.number({texts[i] += formulas[i]}));
        }
        tape_ = compile_tape(compiler.graph(), outputs, formula::Layout::scattered);
    }

    [[nodiscard]] const formula::Tape& tape() const { return tape_; }

    /// The values of each formula at the places, of which there must be a multiple of 1,024.
    [[nodiscard]] std::vector<Values> at(std::span<const glm::dvec2> places, std::string_view target = "auto") const {
        formula::Evaluator evaluator(tape_, formula::kernels_for(target));
        std::vector<Values> values(tape_.sections.size());
        std::array<double, formula::layer_cells> xs{};
        std::array<double, formula::layer_cells> zs{};
        for (; !places.empty(); places = places.subspan(xs.size())) {
            std::ranges::transform(places.first(xs.size()), xs.begin(), [](glm::dvec2 place) { return place.x; });
            std::ranges::transform(places.first(zs.size()), zs.begin(), [](glm::dvec2 place) { return place.y; });
            evaluator.bind({xs, zs});
            for (int output = 0; output < std::ssize(values); ++output) {
                const formula::Rows rows = evaluator.evaluate(output, 0.5);
                for (int row = 0; row < formula::row_width; ++row) {
                    values[output].insert(values[output].end(), rows.row(row), rows.row(row) + formula::row_width);
                }
            }
        }
        return values;
    }

    [[nodiscard]] std::vector<Values> on(const Plot& plot) const { return at(plot.places()); }

    /// The highest break in the first formula between columns that lie side by side. The 4,096 steps that differ most
    /// from the step before them are halved again and again, which shrinks a slope and not a break.
    [[nodiscard]] double highest_jump(const Plot& plot) const {
        std::vector<Step> steps = steps_of(plot);
        steps.resize(std::max<std::size_t>(steps.size(), 4096), steps.back());
        std::ranges::nth_element(steps, steps.begin() + 4095, std::greater(), &Step::surprise);
        steps.resize(4096);
        std::vector<glm::dvec2> middles(steps.size());
        for (int halving = 0; halving < 14; ++halving) {
            std::ranges::transform(steps, middles.begin(), [](const Step& step) { return (step.a + step.b) / 2.0; });
            const Values heights = at(middles)[0];
            for (std::size_t i = 0; i < steps.size(); ++i) {
                Step& step = steps[i];
                const bool is_near_a = std::abs(heights[i] - step.at_a) > std::abs(heights[i] - step.at_b);
                (is_near_a ? step.b : step.a) = middles[i];
                (is_near_a ? step.at_b : step.at_a) = heights[i];
            }
        }
        return std::ranges::max(steps, {}, &Step::height).height();
    }

private:
    struct Step {
        glm::dvec2 a;
        glm::dvec2 b;
        double at_a;
        double at_b;
        double surprise;

        [[nodiscard]] double height() const { return std::abs(at_a - at_b); }
    };

    [[nodiscard]] std::vector<Step> steps_of(const Plot& plot) const {
        const std::vector<glm::dvec2> places = plot.places();
        const Values heights = at(places)[0];
        std::vector<Step> steps;
        for (int b = 2 * plot.side; b < std::ssize(places); ++b) {
            for (const int a : {b - 1, b - plot.side}) {
                if (b % plot.side > 1) {
                    const double surprise = std::abs(heights[b] - 2 * heights[a] + heights[2 * a - b]);
                    steps.push_back({places[a], places[b], heights[a], heights[b], surprise});
                }
            }
        }
        return steps;
    }

    formula::Tape tape_;
};

}  // namespace fieldstone::testing

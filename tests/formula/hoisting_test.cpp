#include "formula/evaluate/hoisting.h"

#include <cmath>
#include <numeric>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "formula/compile/compiler.h"
#include "support/random_formula.h"
#include "support/rounds.h"

namespace fieldstone::formula {
namespace {

/// A grid and some scattered columns that lend their values, and the tapes of two random formulas for them.
struct Lending {
    explicit Lending(testing::Random& random) {
        Compiler compiler(5);
        const std::array outputs{compiler.number({.text = testing::random_number_formula(random, 4), .version = 1}),
                                 compiler.condition({.text = testing::random_condition(random, 3), .version = 1})};
        grid = compile_tape(compiler.graph(), std::span(outputs).first(random.integer(1, 2)), Layout::grid);
        scattered = compile_tape(compiler.graph(), outputs, Layout::scattered);
        points = compile_tape(compiler.graph(), outputs, Layout::points);
        for (int column = 0; column < layer_cells + row_width; ++column) {
            const int row = column / row_width;
            xs.push_back(column < layer_cells ? 8 * (column % row_width) - 99.5 : random.integer(-99, 99) + 0.5);
            zs.push_back(column < layer_cells ? 8 * row + 0.5 : random.integer(-99, 99) + 0.5);
            rows_z.resize(std::min(row + 1, row_width), zs.back());
        }
    }

    Tape grid;
    Tape scattered;
    Tape points;
    std::vector<double> xs;  ///< of the grid's cells, and then of the scattered columns
    std::vector<double> zs;
    std::vector<double> rows_z;
};

void expect_same_as_a_whole_bind(const Lending& lending, std::span<const int> columns, const Hoisting& hoisting,
                                 int output) {
    std::vector<double> xs;
    std::vector<double> zs;
    std::vector<double> ys;
    for (const int column : columns) {
        xs.push_back(lending.xs[column]);
        zs.push_back(lending.zs[column]);
        ys.push_back(column % 41 - 20.5);
    }
    Evaluator whole(lending.points, kernels_for("auto"));
    Evaluator partial(lending.points, kernels_for("auto"));
    whole.bind({xs, zs});
    partial.bind({xs, zs}, hoisting);
    const CellValues heights{{ys.data(), row_width}, Interval::between(-21, 21)};
    const Rows expected = whole.evaluate(output, heights);
    const Rows found = partial.evaluate(output, heights);
    for (int cell = 0; cell < std::ssize(columns); ++cell) {
        const double wanted = expected.row(cell / row_width)[cell % row_width];
        const double value = found.row(cell / row_width)[cell % row_width];
        ASSERT_TRUE(value == wanted || (std::isnan(value) && std::isnan(wanted))) << "cell " << cell;
    }
}

TEST(Hoisting, BorrowedValuesAndThoseOfOneOutputGiveWhatAWholeBindDoes) {
    std::ptrdiff_t supplied = 0;
    std::ptrdiff_t left_out = 0;
    for (int trial = 0; trial < testing::rounds(200) && !HasFailure(); ++trial) {
        SCOPED_TRACE(fmt::format("trial {}", trial));
        testing::Random random(trial);
        const Lending lending(random);
        Evaluator grid(lending.grid, kernels_for("auto"));
        Evaluator scattered(lending.scattered, kernels_for("auto"));
        grid.bind({std::span(lending.xs).first(row_width), lending.rows_z});
        scattered.bind({std::span(lending.xs).last(row_width), std::span(lending.zs).last(row_width)});

        std::vector<int> columns(layer_cells);
        std::iota(columns.begin(), columns.end(), 0);
        if (random.chance(0.7)) {
            columns.resize(std::size_t{3} * row_width);
            std::ranges::generate(columns, [&] { return random.integer(0, layer_cells + row_width - 1); });
        }
        Borrower borrower(lending.points, {&grid, &scattered});
        for (const int output : {0, 1}) {
            const Hoisting& borrowed = borrower.for_columns(columns);
            const Hoisting of_output = hoisting_for(lending.points, output);
            expect_same_as_a_whole_bind(lending, columns, borrowed, output);
            expect_same_as_a_whole_bind(lending, columns, of_output, output);
            supplied += std::ranges::count(borrowed.ways, Hoisting::Way::supplied);
            left_out += std::ranges::count(of_output.ways, Hoisting::Way::left_out);
        }
    }
    EXPECT_GT(supplied, testing::rounds(200));
    EXPECT_GT(left_out, testing::rounds(200));
}

}  // namespace
}  // namespace fieldstone::formula

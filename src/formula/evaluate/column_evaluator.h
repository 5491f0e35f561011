#pragma once

#include "formula/evaluate/volume_numbers.h"

namespace fieldstone::formula {

/// The bound columns of `Layout::scattered` in which a condition may hold at some height. The others fail a part of its
/// `and` that does not vary with height.
[[nodiscard]] Mask possible_columns(const Evaluator& evaluator, int output);

/// Tests a condition at 32 heights at once in chosen columns of `Layout::scattered`, with the same results as a layer
/// at a time. For a few columns, that takes less than bounding the layers would.
class ColumnEvaluator {
public:
    /// The evaluator must outlive this object.
    explicit ColumnEvaluator(Evaluator& evaluator) : evaluator_(evaluator), program_(evaluator.tape()) {}

    /// The cells of some columns where a condition holds at depth 0. The evaluator must say `can_test_volumes` of it.
    [[nodiscard]] VolumeMask test(int output, const LayerHeights& ys, const Mask& columns);

private:
    /// A number in up to 32 columns.
    struct alignas(64) Values {
        std::array<double, layer_cells> cells;   ///< a row for each layer, or one row if it does not vary with height
        std::array<double, row_width> by_layer;  ///< a value for each layer, unless it varies by column
        bool is_spread = false;                  ///< whether `cells` repeats `by_layer`
    };

    /// A word for each layer, with a bit for each of up to 32 columns.
    [[nodiscard]] const Mask& test_row(const LayerHeights& ys, std::span<const int> columns);
    void compute(int number, const LayerHeights& ys, std::span<const int> columns);
    [[nodiscard]] Rows rows(int number);
    [[nodiscard]] Mask mask_of(const VolumeProgram::Condition& condition);

    Evaluator& evaluator_;
    VolumeProgram program_;
    std::vector<Values> values_;  ///< one for each number
    std::vector<Mask> masks_;     ///< one for each condition
    std::vector<int> chosen_;
};

}  // namespace fieldstone::formula

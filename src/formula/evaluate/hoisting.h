#pragma once

// Ways to bind an evaluator without computing all that its tape has hoisted.

#include "formula/evaluate/evaluator.h"

namespace fieldstone::formula {

/// Computes only what one output needs. No other output may then be asked for.
[[nodiscard]] Hoisting hoisting_for(const Tape& tape, int output);

/// Copies hoisted values from two evaluators that are bound to the same columns already. All three tapes must come from
/// one graph. What the two do not hold is computed as usual.
class Borrower {
public:
    /// The evaluators must outlive the borrower. `tape` is that of the evaluator to bind, which is not of a grid.
    Borrower(const Tape& tape, std::array<const Evaluator*, 2> lenders);

    Borrower(const Borrower&) = delete;
    Borrower& operator=(const Borrower&) = delete;

    /// The hoisting for some columns, valid until the next call. A column is a cell of the first evaluator, or
    /// `layer_cells` plus a cell of the second. The last column fills up its row. The lenders must stay bound for as
    /// long as the borrowing evaluator is used.
    [[nodiscard]] const Hoisting& for_columns(std::span<const int> columns);

private:
    [[nodiscard]] Rows supply(Slot slot, double* scratch) const;

    std::array<const Evaluator*, 2> lenders_;
    std::vector<std::array<Slot, 2>> sources_;  ///< for each supplied slot, its slots in the lenders
    std::vector<int> columns_;
    bool is_first_lender_whole_ = false;  ///< the columns are those of the first lender, in their order
    Hoisting hoisting_;
};

}  // namespace fieldstone::formula

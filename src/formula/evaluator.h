#pragma once

#include <memory>
#include <span>
#include <vector>

#include "formula/kernels.h"
#include "formula/tape.h"

namespace fieldstone::formula {

/// The x and z coordinates of the vertical columns to evaluate.
///
/// For `Layout::grid`, 32 values of x, and one z for each of 1 to 32 rows. For the other layouts, both have one
/// value for each column, in 1 to 32 whole rows.
struct Columns {
    std::span<const double> xs;
    std::span<const double> zs;
};

/// A layer's values of `depth` or of `y`, and their range.
struct CellValues {
    Rows values;
    Interval range;
};

class Lattice;

/// Whether to leave out work that interval arithmetic shows cannot matter. It never changes a result.
enum class Skipping : std::uint8_t { on, off };

/// Runs a tape a layer at a time. It holds the scratch memory, so each thread needs its own.
class Evaluator {
public:
    /// The tape and the kernels must outlive the evaluator.
    Evaluator(const Tape& tape, const Kernels& kernels, Skipping skipping = Skipping::on);
    Evaluator(Evaluator&& other) noexcept;
    ~Evaluator();

    /// Moves to other columns, and computes all that does not vary with height.
    void bind(Columns columns);

    [[nodiscard]] int rows() const { return rows_; }

    /// A range that holds an output's values in the bound columns, at all heights and depths in the given ranges.
    [[nodiscard]] Interval bounds(int output, Interval y, Interval depth = {});

    /// An output's values in the bound columns at one height. They stay valid until the next call.
    [[nodiscard]] Rows evaluate(int output, double y, const CellValues& depth = {});

    /// The same for `Layout::points`, with a height for each column.
    [[nodiscard]] Rows evaluate(int output, const CellValues& ys, const CellValues& depth = {});

private:
    struct alignas(64) Row {
        std::array<double, row_width> cells;
    };

    [[nodiscard]] double* register_of(const Instruction& instruction);
    void mark_needed(const Section& section);
    [[nodiscard]] Rows fill(const Instruction& instruction, double value);
    [[nodiscard]] Rows load(const Instruction& instruction, std::span<const double> coordinates);
    [[nodiscard]] Rows compute(const Instruction& instruction, const CellValues& ys);
    [[nodiscard]] const Picture& picture_of(const Instruction& instruction) const;
    [[nodiscard]] Rows sample(const Instruction& instruction);
    [[nodiscard]] Rows map(Op op, const Instruction& instruction, const std::array<Slot, 3>& operands);

    const Tape& tape_;
    const Kernels& kernels_;
    Skipping skipping_;
    int rows_ = 0;
    std::vector<Row> registers_;
    std::vector<OctaveCache> octave_caches_;
    std::vector<Lattice> lattices_;

    // For each instruction:
    std::vector<Rows> values_;
    std::vector<Interval> ranges_;
    std::vector<std::uint8_t> is_needed_;
};

}  // namespace fieldstone::formula

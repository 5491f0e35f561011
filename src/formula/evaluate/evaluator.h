#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "formula/compile/tape.h"
#include "formula/kernels/kernels.h"

namespace fieldstone::formula {

/// The x and z coordinates of the vertical columns to evaluate.
///
/// For `Layout::grid`, 32 values of x, and one z for each of 1 to 32 rows. For the other layouts, both have one
/// value for each column, in 1 to 32 whole rows.
struct Columns {
    std::span<const double> xs;
    std::span<const double> zs;

    /// The width of the area that each column stands for, in a picture that need not be exact. It allows `drain` to
    /// leave out valleys that are far narrower, whose cost follows the area and not the number of columns.
    double spacing = 0;
};

/// A layer's values of `depth` or of `y`, and their range.
struct CellValues {
    Rows values;
    Interval range;
};

/// One bit for each cell of a layer, in a word for each row.
using Mask = std::array<std::uint32_t, row_width>;

class DrainageSampler;
class Lattice;

/// Whether to leave out work that interval arithmetic shows cannot matter. It never changes a result.
enum class Skipping : std::uint8_t { on, off };

/// How `Evaluator::bind` gets the values of the hoisted instructions, where it need not compute them all.
struct Hoisting {
    enum class Way : std::uint8_t { computed, supplied, left_out };

    std::vector<Way> ways;                                   ///< for each hoisted slot; if empty, all are computed
    std::function<Rows(Slot slot, double* scratch)> supply;  ///< gives values that last until the next bind
};

/// Runs a tape a layer at a time. It holds the scratch memory, so each thread needs its own.
class Evaluator {
public:
    /// The tape and the kernels must outlive the evaluator.
    Evaluator(const Tape& tape, const Kernels& kernels, Skipping skipping = Skipping::on);
    Evaluator(Evaluator&& other) noexcept;
    ~Evaluator();

    /// Moves to other columns, and computes all that does not vary with height.
    void bind(Columns columns, const Hoisting& hoisting = {});

    [[nodiscard]] int rows() const { return rows_; }

    /// A range that holds an output's values in the bound columns, at all heights and depths in the given ranges.
    [[nodiscard]] Interval bounds(int output, Interval y, Interval depth = {});

    /// Finds the instructions that cannot matter to an output within some ranges. That speeds up evaluating the output
    /// there, until the next `confine` for that output or the next `bind`.
    void confine(int output, Interval y, Interval depth);

    [[nodiscard]] bool is_confined_to(int output, double y) const {
        return plans_[output].y.covers(Interval::exactly(y));
    }

    /// An output's one value throughout the ranges that it is confined to, if the bounds show that it has only one.
    [[nodiscard]] const std::optional<double>& only_value(int output) const { return plans_[output].only_value; }

    /// An output's values in the bound columns at one height. They stay valid until the next call.
    [[nodiscard]] Rows evaluate(int output, double y, const CellValues& depth = {});

    /// An output's values for `Layout::points`, with a height for each column.
    [[nodiscard]] Rows evaluate(int output, const CellValues& ys, const CellValues& depth = {});

    /// The cells of the bound rows where a condition holds at one height. This is quicker than packing the values.
    [[nodiscard]] Mask test(int output, double y, const CellValues& depth = {});

    /// Whether a `VolumeEvaluator` or a `ColumnEvaluator` may be asked about an output.
    [[nodiscard]] bool can_test_volumes(int output) const {
        return skipping_ == Skipping::on && tape_.sections[output].suits_tiles;
    }

    // Those two build on these.
    [[nodiscard]] const Tape& tape() const { return tape_; }
    [[nodiscard]] const Kernels& kernels() const { return kernels_; }
    [[nodiscard]] Skipping skipping() const { return skipping_; }

    /// How often `bind` has been called.
    [[nodiscard]] std::uint64_t bindings() const { return bindings_; }

    /// The values of a hoisted instruction that a section reads.
    [[nodiscard]] Rows hoisted(Slot slot) const { return values_[slot]; }

    /// The ranges of the instructions, as the last call of `bounds` has found them.
    [[nodiscard]] std::span<const Interval> ranges() const { return ranges_; }

    /// The columns of an instruction that `has_planes`.
    [[nodiscard]] NoiseColumns columns_of(const Instruction& noise) const;

private:
    struct alignas(64) Row {
        std::array<double, row_width> cells;
    };

    /// An instruction that has to run, and how.
    struct Step {
        static constexpr Slot no_source = ~Slot{0};

        Slot slot = 0;
        Slot source = 0;   ///< `slot` itself to compute it, or the operand that it equals
        double value = 0;  ///< the result of a step with no source
    };

    /// The steps that an output needs within some ranges.
    struct Plan {
        Interval y = Interval::between(1, 0);
        Interval depth;
        std::vector<Step> steps;
        std::optional<double> only_value;
    };

    /// With `looks_at_noise`, ranges are narrower and cost some of what evaluating does.
    void find_ranges(std::span<const Step> steps, const Interval& y, const Interval& depth, bool looks_at_noise);
    void find_range(Slot slot, const Interval& y, const Interval& depth, bool looks_at_noise);
    void prune(std::span<const Step> steps, std::vector<Step>& kept);
    [[nodiscard]] std::span<const Step> all_steps_of(const Section& section) const;

    /// The steps that an output needs for one layer; valid until the next call.
    [[nodiscard]] std::span<const Step> steps_for(int output, const Interval& y, const Interval& depth);
    void run(const Step& step, const CellValues& ys, const CellValues& depth);
    void run_on_masks(const Step& step);

    /// The mask of a step that has run. Values that are not a mask already are packed into one.
    [[nodiscard]] const Mask& mask_of(Slot slot);

    [[nodiscard]] double* register_of(const Instruction& instruction) { return registers_[instruction.destination]; }
    [[nodiscard]] OctaveCache* planes_of(const Instruction& noise) { return &octave_caches_[noise.state]; }
    [[nodiscard]] Rows pass_on(const Instruction& instruction, Slot operand);
    [[nodiscard]] Rows fill(const Instruction& instruction, double value);
    [[nodiscard]] Rows load(const Instruction& instruction, std::span<const double> coordinates);
    [[nodiscard]] Rows compute(const Instruction& instruction, const CellValues& ys);
    [[nodiscard]] const Picture& picture_of(const Instruction& instruction) const;
    [[nodiscard]] Rows sample(const Instruction& instruction);
    [[nodiscard]] Rows compute_bundle(const Instruction& instruction);
    [[nodiscard]] Rows map(Op op, const Instruction& instruction, const std::array<Slot, 3>& operands);

    const Tape& tape_;
    const Kernels& kernels_;
    Skipping skipping_;
    int rows_ = 0;
    std::uint64_t bindings_ = 0;
    // These two are not cleared, so that the system hands out only the pages that get used.
    std::unique_ptr<Row[]> memory_;                 // NOLINT(modernize-avoid-c-arrays)
    std::unique_ptr<OctaveCache[]> octave_caches_;  // NOLINT(modernize-avoid-c-arrays)
    std::vector<double*> registers_;
    std::vector<Lattice> lattices_;
    std::vector<DrainageSampler> drainages_;
    std::vector<Plan> plans_;  ///< a plan for each output
    std::vector<Step> pruned_;

    // These have an entry for each instruction.
    std::vector<Step> all_steps_;
    std::vector<Rows> values_;
    std::vector<Mask> masks_;
    std::vector<Interval> ranges_;
    std::vector<std::uint8_t> is_needed_;
};

}  // namespace fieldstone::formula

#pragma once

#include "formula/evaluate/volume_numbers.h"

namespace fieldstone::formula {

/// Tests a condition in 32 layers of an evaluator's grid at once, with the same results as a layer at a time.
///
/// The bounds of the whole volume shorten the program, as in Keeter's "Massively Parallel Rendering of Complex
/// Closed-Form Implicit Surfaces" (2020). What is left is bounded in 256 boxes at once, and each comparison is then
/// evaluated only in the boxes where both it and the result are in doubt.
class VolumeEvaluator {
public:
    /// The evaluator must outlive this object, and be bound to 32 rows whenever that is used.
    explicit VolumeEvaluator(Evaluator& evaluator);

    /// Whether `test` may be used for an output.
    [[nodiscard]] bool can_test(int output) const {
        return evaluator_.skipping() == Skipping::on && evaluator_.tape().sections[output].suits_tiles;
    }

    /// Takes out of `cells` those where a condition does not hold, for one value of `depth`.
    void test(int output, const LayerHeights& ys, double depth, VolumeMask& cells);

private:
    using Condition = VolumeProgram::Condition;

    /// What is known of a condition. Its mask is right in the boxes where it is needed or not in doubt.
    struct State {
        BoxSet may_hold;
        BoxSet must_hold;
        BoxSet needed;
    };

    [[nodiscard]] State bounds_of(const Condition& condition) const;
    [[nodiscard]] State bounds_of(Op comparison, const BoxRanges& a, const BoxRanges& b) const;
    void find_needs(const BoxSet& wanted);
    void start_masks();
    void compare_in_tile(int tile);
    void combine_masks();

    Evaluator& evaluator_;
    VolumeProgram program_;
    VolumeNumbers numbers_;
    std::vector<State> states_;      ///< one for each condition
    std::vector<VolumeMask> masks_;  ///< likewise
    std::vector<int> compared_;      ///< the conditions that are evaluated cell by cell
};

}  // namespace fieldstone::formula

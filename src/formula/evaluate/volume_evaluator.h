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

    /// Chooses a condition that the evaluator `can_test_volumes` of, 32 layers and one value of `depth`. Returns false
    /// if the bounds show that it holds nowhere there.
    bool choose(int output, const LayerHeights& ys, double depth);

    /// Takes out of `cells` those where the chosen condition does not hold. The evaluator must not have been used since
    /// the choice.
    void test(VolumeMask& cells);

private:
    using Condition = VolumeProgram::Condition;

    /// What is known of a condition. Its mask is right in the boxes where it is needed or not in doubt.
    struct State {
        BoxSet may_hold;
        BoxSet must_hold;
        BoxSet needed;
        bool is_read = false;  ///< whether the result or a needed condition reads its mask
    };

    [[nodiscard]] State bounds_of(const Condition& condition);
    [[nodiscard]] State bounds_of(Op comparison, const BoxRanges& a, const BoxRanges& b) const;
    void find_needs(const BoxSet& wanted);
    void start_masks();
    void compare_in_tile(int tile, int lowest);
    void combine_masks();

    Evaluator& evaluator_;
    VolumeProgram program_;
    VolumeNumbers numbers_;
    int output_ = 0;
    LayerHeights ys_{};
    Interval truth_;                      ///< the bounds of the chosen condition
    std::vector<State> states_;           ///< one for each condition
    std::vector<VolumeMask> masks_;       ///< likewise
    std::vector<NeededLayers> compared_;  ///< the conditions that are evaluated cell by cell
};

}  // namespace fieldstone::formula

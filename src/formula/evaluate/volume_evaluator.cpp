#include "formula/evaluate/volume_evaluator.h"

#include <algorithm>
#include <bit>
#include <functional>

#include "base/wide_vectors.h"
#include "base/word_by_word.h"

namespace fieldstone::formula {
namespace {

using ConditionKind = VolumeProgram::Condition::Kind;

constexpr BoxRanges zero_in_boxes{{row_of_zeros.data()}, {row_of_zeros.data()}};

}  // namespace

VolumeEvaluator::VolumeEvaluator(Evaluator& evaluator)
    : evaluator_(evaluator), program_(evaluator.tape()), numbers_(evaluator, program_) {}

bool VolumeEvaluator::choose(int output, const LayerHeights& ys, double depth) {
    output_ = output;
    ys_ = ys;
    truth_ = evaluator_.bounds(output, evaluator_.kernels().range({ys.data()}, 1), Interval::exactly(depth));
    return !truth_.is_one_value() || truth_.low > 0;
}

void VolumeEvaluator::test(VolumeMask& cells) {
    if (truth_.is_one_value()) {
        return truth_.low > 0 ? void() : cells.fill(0);
    }
    const BoxSet wanted = BoxSet::meeting(cells);
    if (wanted.tiles() == 0) {
        return;
    }
    program_.plan(evaluator_.tape().sections[output_], evaluator_.ranges());
    numbers_.bound(ys_);
    states_.clear();
    for (const Condition& condition : program_.conditions()) {
        states_.push_back(bounds_of(condition));
    }
    find_needs(wanted);
    start_masks();
    const NeededLayers in_doubt(0, states_.back().needed);
    for (std::uint32_t tiles = compared_.empty() ? 0 : states_.back().needed.tiles(); tiles != 0; tiles &= tiles - 1) {
        const int tile = std::countr_zero(tiles);
        compare_in_tile(tile, in_doubt.layers_of(tile).first);
    }
    combine_masks();
    word_by_word(cells, masks_[states_.size() - 1], cells, std::bit_and());
}

VolumeEvaluator::State VolumeEvaluator::bounds_of(const Condition& condition) {
    const auto [kind, a, b, op] = condition;
    if (condition.is_of_numbers()) {
        const bool is_comparison = kind == ConditionKind::comparison;
        State state = is_comparison ? bounds_of(op, numbers_.bounds(a), numbers_.bounds(b))
                                    : bounds_of(Op::less, zero_in_boxes, numbers_.bounds(a));
        if (numbers_.may_be_nan(a) || (is_comparison && numbers_.may_be_nan(b))) {
            state.must_hold = {};
        }
        return state;
    }
    switch (kind) {
        case ConditionKind::both:
            return {states_[a].may_hold & states_[b].may_hold, states_[a].must_hold & states_[b].must_hold};
        case ConditionKind::either:
            return {states_[a].may_hold | states_[b].may_hold, states_[a].must_hold | states_[b].must_hold};
        default: return {~states_[a].must_hold, ~states_[a].may_hold};
    }
}

VolumeEvaluator::State VolumeEvaluator::bounds_of(Op comparison, const BoxRanges& a, const BoxRanges& b) const {
    if (comparison == Op::equal) {
        const State not_above = bounds_of(Op::less_equal, a, b);
        const State not_below = bounds_of(Op::less_equal, b, a);
        return {not_above.may_hold & not_below.may_hold, not_above.must_hold & not_below.must_hold};
    }
    State state;
    evaluator_.kernels().compare(comparison, a.low, b.high, state.may_hold.slabs.data(), slab_count);
    evaluator_.kernels().compare(comparison, a.high, b.low, state.must_hold.slabs.data(), slab_count);
    return state;
}

void VolumeEvaluator::find_needs(const BoxSet& wanted) {
    compared_.clear();
    states_.back().needed = wanted;
    states_.back().is_read = true;
    for (auto index = static_cast<int>(states_.size()); index-- > 0;) {
        const Condition& condition = program_.conditions()[index];
        State& state = states_[index];
        state.needed = state.needed & state.may_hold & ~state.must_hold;
        if (state.needed.tiles() == 0) {
            continue;
        }
        const bool has_two = condition.kind != ConditionKind::is_true && condition.kind != ConditionKind::negation;
        for (const int operand : {condition.a, has_two ? condition.b : condition.a}) {
            if (!condition.is_of_numbers()) {
                states_[operand].needed = states_[operand].needed | state.needed;
                states_[operand].is_read = true;
            } else if (has_two || program_.numbers()[operand].varies == VolumeProgram::Varies::by_cell) {
                numbers_.need(operand, state.needed);
            }
        }
    }
    numbers_.pass_needs_on();
}

/// Gives a mask to each condition that needs no others', as far as that takes no evaluating.
void VolumeEvaluator::start_masks() {
    masks_.resize(std::max(masks_.size(), states_.size()));
    for (int index = 0; index < std::ssize(states_); ++index) {
        const Condition& condition = program_.conditions()[index];
        const State& state = states_[index];
        if (!state.is_read) {
            continue;
        }
        if (state.needed.tiles() == 0) {
            state.must_hold.fill(masks_[index]);
        } else if (condition.kind == ConditionKind::is_true &&
                   program_.numbers()[condition.a].varies != VolumeProgram::Varies::by_cell) {
            numbers_.find_true_cells(condition.a, masks_[index]);
        } else if (condition.is_of_numbers()) {
            state.must_hold.fill(masks_[index]);
            compared_.emplace_back(index, state.needed);
        }
    }
}

void VolumeEvaluator::compare_in_tile(int tile, int lowest) {
    with_wide_vectors([&] {
        numbers_.compute(tile, lowest);
        for (const NeededLayers& needed : compared_) {
            if (!needed.has(tile)) {
                continue;
            }
            const int index = needed.index();
            const auto [kind, a, b, op] = program_.conditions()[index];
            const auto [first, count] = needed.layers_of(tile);
            Mask layers;
            if (kind == ConditionKind::comparison) {
                evaluator_.kernels().compare(op, numbers_.rows(a, first), numbers_.rows(b, first), layers.data(),
                                             count);
            } else {
                evaluator_.kernels().pack(numbers_.rows(a, first), layers.data(), count);
            }
            set_tile_cells(tile, first, std::span(layers).first(count), masks_[index]);
        }
    });
}

void VolumeEvaluator::combine_masks() {
    for (std::size_t index = 0; index < states_.size(); ++index) {
        const auto [kind, a, b, op] = program_.conditions()[index];
        if (states_[index].needed.tiles() == 0) {
            continue;
        }
        if (kind == ConditionKind::negation) {
            word_by_word(masks_[a], masks_[a], masks_[index],
                         [](std::uint32_t row, std::uint32_t /*same*/) { return ~row; });
        } else if (kind == ConditionKind::both) {
            word_by_word(masks_[a], masks_[b], masks_[index], std::bit_and());
        } else if (kind == ConditionKind::either) {
            word_by_word(masks_[a], masks_[b], masks_[index], std::bit_or());
        }
    }
}

}  // namespace fieldstone::formula

#include "formula/evaluate/volume_program.h"

#include <algorithm>
#include <tuple>

#include "formula/evaluate/bounds.h"

namespace fieldstone::formula {

void VolumeProgram::plan(const Section& section, std::span<const Interval> ranges) {
    ranges_ = ranges;
    numbers_.clear();
    conditions_.clear();
    for (const Slot slot : placed_) {
        places_[slot] = {};
    }
    placed_.clear();
    std::ignore = add_condition(section.result);
}

Slot VolumeProgram::source_of(Slot slot) const {
    while (slot >= tape_.hoisted_end && !ranges_[slot].is_one_value()) {
        const Instruction& instruction = tape_.instructions[slot];
        const std::optional<Slot> operand =
            instruction.op == Op::spread ? instruction.operands[0] : settled_operand(instruction, ranges_);
        if (!operand) {
            break;
        }
        slot = *operand;
    }
    return slot;
}

int VolumeProgram::add_number(Slot slot) {
    slot = source_of(slot);
    if (places_[slot].number != none) {
        return places_[slot].number;
    }
    Varies varies = Varies::by_layer;
    std::array<int, 3> operands{};
    if (ranges_[slot].is_one_value()) {
        varies = Varies::never;
    } else if (slot < tape_.hoisted_end) {
        varies = Varies::by_column;
    } else {
        const Instruction& instruction = tape_.instructions[slot];
        for (int i = 0; i < std::ssize(operands) && instruction.arity > 0; ++i) {
            operands[i] = i < instruction.arity ? add_number(instruction.operands[i]) : operands[0];
            varies = numbers_[operands[i]].varies > Varies::by_layer ? Varies::by_cell : varies;
        }
    }
    // The fields are stored one by one: see `find_bounds`.
    Number& number = numbers_.emplace_back();
    number.slot = slot;
    number.varies = varies;
    number.operands[0] = operands[0];
    number.operands[1] = operands[1];
    number.operands[2] = operands[2];
    placed_.push_back(slot);
    return places_[slot].number = static_cast<int>(numbers_.size() - 1);
}

int VolumeProgram::add_condition(Slot slot) {
    slot = source_of(slot);
    if (places_[slot].condition == none) {
        const Condition condition = condition_of(slot);
        places_[slot].condition = static_cast<int>(conditions_.size());
        conditions_.push_back(condition);
        placed_.push_back(slot);
    }
    return places_[slot].condition;
}

VolumeProgram::Condition VolumeProgram::condition_of(Slot slot) {
    using Kind = Condition::Kind;
    const Instruction& instruction = tape_.instructions[slot];
    const auto [a, b, c] = instruction.operands;
    if (slot < tape_.hoisted_end || !instruction.is_logic || ranges_[slot].is_one_value()) {
        return {Kind::is_true, add_number(slot)};
    }
    if (instruction.op == Op::subtract) {
        return {Kind::negation, add_condition(b)};
    }
    if (!is_comparison(instruction.op)) {
        return {instruction.op == Op::min ? Kind::both : Kind::either, add_condition(a), add_condition(b)};
    }
    const Condition comparison{Kind::comparison, add_number(a), add_number(b), instruction.op};
    const bool is_by_layer = std::max(numbers_[comparison.a].varies, numbers_[comparison.b].varies) <= Varies::by_layer;
    return is_by_layer ? Condition{Kind::is_true, add_number(slot)} : comparison;
}

}  // namespace fieldstone::formula

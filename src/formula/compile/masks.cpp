#include "formula/compile/masks.h"

namespace fieldstone::formula {
namespace {

bool is_constant(const Instruction& instruction, double value) {
    return instruction.op == Op::constant && instruction.constant == value;
}

/// Whether an instruction is a comparison, or the `and`, `or` or `not` of results that are always 0 or 1.
bool is_logic(const Instruction& instruction, const Tape& tape, const std::vector<bool>& is_truth) {
    const auto [a, b, c] = instruction.operands;
    switch (instruction.op) {
        case Op::subtract: return is_constant(tape.instructions[a], 1) && is_truth[b];
        case Op::min:
        case Op::max: return is_truth[a] && is_truth[b];
        default: return is_comparison(instruction.op);
    }
}

}  // namespace

void mark_masks(Tape& tape) {
    const auto count = static_cast<Slot>(tape.instructions.size());
    std::vector<bool> is_truth(count);
    for (Slot slot = 0; slot < count; ++slot) {
        Instruction& instruction = tape.instructions[slot];
        instruction.is_logic = is_logic(instruction, tape, is_truth);
        is_truth[slot] = is_constant(instruction, 0) || is_constant(instruction, 1) || instruction.is_logic;
    }
    std::vector<bool> is_read_as_number(count);
    for (Slot slot = count; slot-- > tape.hoisted_end;) {
        Instruction& instruction = tape.instructions[slot];
        instruction.is_mask = instruction.is_logic && !is_read_as_number[slot];
        for (int i = 0; i < instruction.arity && (!instruction.is_mask || is_comparison(instruction.op)); ++i) {
            is_read_as_number[instruction.operands[i]] = true;
        }
    }
}

}  // namespace fieldstone::formula
